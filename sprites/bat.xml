<sheet version="1" image="bat.png">
  <grid width="40" height="32"/>
  <pivot x="20" y="16"/>
  <!-- It hangs from a ceiling 8 pixels above the pivot. -->
  <animation name="hang" fps="1.5">
    <box name="hurt" x="14" y="8" width="12" height="18"/>
    <box name="harm" x="16" y="11" width="8" height="12"/>
    <frames>0 1</frames>
  </animation>
  <animation name="windup" repeat="1" next="fly">
    <box name="hurt" x="14" y="8" width="12" height="18"/>
    <box name="harm" x="16" y="11" width="8" height="12"/>
    <frames>
      <frame cell="5" duration_ms="260"><event name="wake"/></frame>
      <frame cell="6" duration_ms="90"/>
      <frame cell="7" duration_ms="90"/>
      <frame cell="8" duration_ms="180"/>
    </frames>
  </animation>
  <animation name="fly" fps="14">
    <box name="hurt" x="11" y="8" width="18" height="15"/>
    <box name="harm" x="15" y="11" width="10" height="9"/>
    <frames>
      <frame cell="10"/>
      <frame cell="11"/>
      <frame cell="12"><event name="flap"/></frame>
      <frame cell="13"/>
      <frame cell="14"/>
    </frames>
  </animation>
  <animation name="die" repeat="1">
    <frames>
      <frame cell="15" duration_ms="70"/>
      <frame cell="16" duration_ms="110"/>
      <frame cell="17" duration_ms="80"/>
      <frame cell="18" duration_ms="80"/>
      <frame cell="19" duration_ms="140"/>
    </frames>
  </animation>
</sheet>
