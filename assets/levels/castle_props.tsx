<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="castle_props" tilewidth="49" tileheight="81" tilecount="21" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="castle/props/pillar.png" width="24" height="81"/>
 </tile>
 <tile id="4">
  <image source="castle/props/armour.png" width="24" height="37"/>
 </tile>
 <tile id="8">
  <image source="castle/props/window.png" width="34" height="53"/>
 </tile>
 <tile id="12">
  <image source="castle/props/barrel.png" width="20" height="22"/>
 </tile>
 <tile id="16">
  <image source="castle/props/crate.png" width="32" height="32"/>
 </tile>
 <tile id="20">
  <image source="castle/props/rubble.png" width="31" height="16"/>
 </tile>
 <tile id="24">
  <image source="castle/props/banner.png" width="27" height="45"/>
  <animation>
   <frame tileid="24" duration="130"/>
   <frame tileid="25" duration="130"/>
   <frame tileid="26" duration="130"/>
   <frame tileid="27" duration="130"/>
  </animation>
 </tile>
 <tile id="25">
  <image source="castle/props/banner_1.png" width="27" height="45"/>
 </tile>
 <tile id="26">
  <image source="castle/props/banner_2.png" width="27" height="45"/>
 </tile>
 <tile id="27">
  <image source="castle/props/banner_3.png" width="27" height="45"/>
 </tile>
 <tile id="28">
  <image source="castle/props/torch.png" width="29" height="29"/>
  <animation>
   <frame tileid="28" duration="130"/>
   <frame tileid="29" duration="130"/>
   <frame tileid="30" duration="130"/>
   <frame tileid="31" duration="130"/>
  </animation>
 </tile>
 <tile id="29">
  <image source="castle/props/torch_1.png" width="29" height="29"/>
 </tile>
 <tile id="30">
  <image source="castle/props/torch_2.png" width="29" height="29"/>
 </tile>
 <tile id="31">
  <image source="castle/props/torch_3.png" width="29" height="29"/>
 </tile>
 <tile id="32">
  <image source="castle/props/door.png" width="38" height="48"/>
 </tile>
 <tile id="36">
  <image source="castle/props/battlement.png" width="49" height="17"/>
 </tile>
 <tile id="40">
  <image source="castle/props/sign.png" width="22" height="22"/>
 </tile>
 <tile id="44">
  <image source="castle/props/brazier.png" width="17" height="33"/>
  <animation>
   <frame tileid="44" duration="130"/>
   <frame tileid="45" duration="130"/>
   <frame tileid="46" duration="130"/>
   <frame tileid="47" duration="130"/>
  </animation>
 </tile>
 <tile id="45">
  <image source="castle/props/brazier_1.png" width="17" height="33"/>
 </tile>
 <tile id="46">
  <image source="castle/props/brazier_2.png" width="17" height="33"/>
 </tile>
 <tile id="47">
  <image source="castle/props/brazier_3.png" width="17" height="33"/>
 </tile>
</tileset>
