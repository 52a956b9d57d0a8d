<sheet version="1" source="hero.xml" color_key="none" duration_ms="30">
  <data name="lives" value="5"/>
  <frame name="blink"><event name="wink"/></frame>
  <animation name="idle" repeat="2"><edit at="2" duration_ms="70"/></animation>
  <animation name="parry" like="attack" direction="forward"/>
  <animation name="spin"><frames>6 7</frames></animation>
  <animation name="rest"><frames>2</frames></animation>
</sheet>
