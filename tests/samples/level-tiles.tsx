<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="page" tilewidth="2" tileheight="1" objectalignment="bottom">
 <tileoffset x="0" y="0"/>
 <image source="page.png" trans="ff00ff"/>
 <tile id="0" type="wall">
  <objectgroup>
   <object id="1" x="0" y="0" width="2" height="1"/>
   <object id="2" x="0" y="1"><polygon points="0,0 2,-1 2,0"/></object>
  </objectgroup>
 </tile>
 <tile id="1">
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
</tileset>
