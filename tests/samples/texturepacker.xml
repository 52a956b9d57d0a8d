<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png" width="8" height="8">
  <sprite n="run_0.png" x="0" y="0" w="2" h="3"/>
  <sprite n="run_1.png" x="3" y="1" w="3" h="2" oX="1" oY="0" oW="4" oH="4" pX="0.5" pY="1" r="y"/>
</TextureAtlas>
