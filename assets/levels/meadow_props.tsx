<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="meadow_props" tilewidth="81" tileheight="97" tilecount="15" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="meadow/props/tree.png" width="81" height="97"/>
 </tile>
 <tile id="4">
  <image source="meadow/props/pine.png" width="46" height="85"/>
 </tile>
 <tile id="8">
  <image source="meadow/props/blossom.png" width="59" height="72"/>
 </tile>
 <tile id="12">
  <image source="meadow/props/bush.png" width="36" height="21"/>
 </tile>
 <tile id="16">
  <image source="meadow/props/shrub.png" width="53" height="22"/>
 </tile>
 <tile id="20">
  <image source="meadow/props/rock.png" width="24" height="16"/>
 </tile>
 <tile id="24">
  <image source="meadow/props/stump.png" width="23" height="17"/>
 </tile>
 <tile id="28">
  <image source="meadow/props/log.png" width="39" height="14"/>
 </tile>
 <tile id="32">
  <image source="meadow/props/ruin.png" width="67" height="53"/>
 </tile>
 <tile id="36">
  <image source="meadow/props/fence.png" width="32" height="18"/>
 </tile>
 <tile id="40">
  <image source="meadow/props/sign.png" width="22" height="22"/>
 </tile>
 <tile id="44">
  <image source="meadow/props/lantern.png" width="19" height="45"/>
  <animation>
   <frame tileid="44" duration="130"/>
   <frame tileid="45" duration="130"/>
   <frame tileid="46" duration="130"/>
   <frame tileid="47" duration="130"/>
  </animation>
 </tile>
 <tile id="45">
  <image source="meadow/props/lantern_1.png" width="19" height="45"/>
 </tile>
 <tile id="46">
  <image source="meadow/props/lantern_2.png" width="19" height="45"/>
 </tile>
 <tile id="47">
  <image source="meadow/props/lantern_3.png" width="19" height="45"/>
 </tile>
</tileset>
