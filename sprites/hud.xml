<sheet version="1" image="hud.png">
  <animation name="heart_full">
    <pivot x="6" y="6"/>
    <frames><frame x="0" y="0" width="12" height="12"/></frames>
  </animation>
  <animation name="heart_empty">
    <pivot x="6" y="6"/>
    <frames><frame x="12" y="0" width="12" height="12"/></frames>
  </animation>
  <animation name="coin">
    <pivot x="6" y="6"/>
    <frames><frame x="24" y="0" width="12" height="12"/></frames>
  </animation>
  <animation name="clock">
    <pivot x="6" y="6"/>
    <frames><frame x="36" y="0" width="12" height="12"/></frames>
  </animation>
  <animation name="skull">
    <pivot x="6" y="6"/>
    <frames><frame x="48" y="0" width="12" height="12"/></frames>
  </animation>
  <!-- The game paints the boss's health over `fill`. -->
  <animation name="bar_frame">
    <pivot x="62" y="11"/>
    <box name="fill" x="12" y="9" width="100" height="4"/>
    <frames><frame x="64" y="0" width="124" height="16"/></frames>
  </animation>
  <animation name="logo" fps="24">
    <pivot x="105" y="32"/>
    <frames>
      <frame x="0" y="16" width="212" height="64" duration_ms="2400"/>
      <frame x="212" y="16" width="212" height="64"/>
      <frame x="0" y="80" width="212" height="64"/>
      <frame x="212" y="80" width="212" height="64"/>
      <frame x="0" y="144" width="212" height="64"/>
      <frame x="212" y="144" width="212" height="64"/>
      <frame x="0" y="208" width="212" height="64"/>
      <frame x="212" y="208" width="212" height="64"/>
      <frame x="0" y="272" width="212" height="64"/>
      <frame x="212" y="272" width="212" height="64"/>
      <frame x="0" y="336" width="212" height="64" duration_ms="110"/>
      <frame x="212" y="336" width="212" height="64" duration_ms="110"/>
    </frames>
  </animation>
</sheet>
