<?xml version="1.0" encoding="UTF-8"?>
<!-- Every key of a version 1 descriptor. -->
<sheet version="1" image="cells.png" color_key="#6b77c8 #7aa2c8" fps="25">
  <grid width="2" height="1" margin="1" spacing="1" row_lengths="2 1"/>
  <pivot x="1" y="0.5"/>
  <box name="hurt" x="0" y="0" width="2" height="1"/>
  <event name="tick"/>
  <point name="foot" x="1" y="1"/>
  <data name="note" value="sheet"/>
  <data name="lives" value="3"/>
  <frames>
    <frame cell="1" name="blink" duration_ms="50">
      <pivot x="0" y="1"/>
      <boxes><box name="hurt" fit="opaque"/></boxes>
      <events><event name="blink"/></events>
      <points><point name="foot" x="-0.5" y="2"/></points>
      <data name="note" value="frame"/>
    </frame>
    <frame frame="2"><fps>50</fps></frame>
    <frame name="turned" x="4" y="3" width="2" height="1" rotated="true"><canvas x="1" y="1" width="2" height="3"/></frame>
    <frame image="extra.png"/>
    <frame name="blank" x="0" y="0" width="0" height="0"><canvas width="1" height="1"/></frame>
    <frame name="half" x="4" y="3" width="2" height="1" rotated="180"/>
    <frame name="back" x="4" y="3" width="2" height="1" rotated="270"/>
  </frames>
  <animation name="idle" direction="forward" repeat="forever" frames="0, blink, 2"/>
  <animation name="attack" direction="reverse" repeat="1" next="idle" duration_ms="80">
    <box name="reach" x="-1" y="0.5" width="4" height="1.5"/>
    <event name="grunt"/>
    <point name="hand" x="2" y="0"/>
    <data name="note" value="animation"/>
    <frames><frame frame="3" fps="100"/><frame name="4"/></frames>
    <edit at="1" duration_ms="120">
      <event name="swing"/>
      <data name="note" value="edit"/>
      <box name="hurt" x="0" y="0" width="0" height="0"/>
      <point name="hand" x="3" y="1"/>
    </edit>
  </animation>
  <animation name="wave" image="extra.png" direction="pingpong" repeat="3" fps="5">
    <pivot x="0" y="2"/>
    <frame name="left" x="0" y="0" width="1" height="2"/>
    <frame x="1" y="0" width="1" height="2"/>
    <frame name="top" x="0" y="0" width="2" height="1"/>
    <edits><edit at="2" fps="4"><pivot x="2" y="0"/></edit></edits>
  </animation>
  <animation name="spin" direction="pingpong_reverse"><frames>5 6 back</frames></animation>
</sheet>
