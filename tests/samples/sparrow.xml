<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="run0000" x="0" y="0" width="2" height="3" pivotX="1" pivotY="3"/>
  <SubTexture name="run0001" x="3" y="1" width="3" height="2" rotated="true"
              frameX="-1" frameY="0" frameWidth="4" frameHeight="4"/>
</TextureAtlas>
