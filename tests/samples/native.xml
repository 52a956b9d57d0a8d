<?xml version="1.0" encoding="UTF-8"?>
<sheet version="1" image="page.png" color_key="#ff00ff">
  <grid width="2" height="3" margin="0" spacing="1" row_lengths="3 1"/>
  <pivot x="1" y="3"/>
  <data name="author" value="Zoé &amp; co"/>
  <frames>
    <frame name="turned" x="3" y="1" width="3" height="2" rotated="90"><canvas x="1" y="0" width="4" height="4"/></frame>
    <frame name="whole" image="page.png"/>
  </frames>
  <animation name="run" fps="12" direction="pingpong">
    <box name="hurt" fit="opaque"/>
    <frames>0 1 turned</frames>
  </animation>
  <animation name="épée" repeat="2" next="run">
    <frames>
      <frame cell="2" duration_ms="80"/>
      <frame frame="5"><point name="hand" x="0.5" y="1"/></frame>
    </frames>
    <edit at="1"><event name="swing"/><box name="sword" x="1" y="0" width="2" height="1"/></edit>
  </animation>
</sheet>
