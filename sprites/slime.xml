<sheet version="1" image="slime.png">
  <grid width="32" height="24"/>
  <pivot x="16" y="24"/>
  <animation name="idle" fps="5">
    <box name="hurt" x="8" y="12" width="16" height="12"/>
    <box name="harm" x="10" y="15" width="12" height="9"/>
    <frames><frame cell="0"/><frame cell="1"/><frame cell="2"/><frame cell="3"/></frames>
  </animation>
  <animation name="walk" fps="9">
    <box name="hurt" x="8" y="10" width="16" height="14"/>
    <box name="harm" x="10" y="14" width="12" height="9"/>
    <frames>
      <frame cell="6"/><frame cell="7"/><frame cell="8"/>
      <frame cell="9"/><frame cell="10"/><frame cell="11"/>
    </frames>
  </animation>
  <animation name="hurt" repeat="1" next="walk">
    <box name="hurt" x="8" y="12" width="16" height="12"/>
    <frames>
      <frame cell="12" duration_ms="80"/>
      <frame cell="13" duration_ms="120"/>
      <frame cell="14" duration_ms="120"/>
      <frame cell="15" duration_ms="160"/>
    </frames>
  </animation>
  <animation name="windup" repeat="1">
    <box name="hurt" x="6" y="13" width="20" height="11"/>
    <box name="harm" x="9" y="17" width="14" height="7"/>
    <frames>
      <frame cell="18" duration_ms="120"/>
      <frame cell="19" duration_ms="100"/>
      <frame cell="20" duration_ms="200"/>
      <frame cell="21" duration_ms="60"><event name="leap"/></frame>
    </frames>
  </animation>
  <animation name="jump" repeat="1" fps="8">
    <box name="hurt" x="9" y="7" width="16" height="16"/>
    <box name="harm" x="11" y="10" width="11" height="12"/>
    <frames>24 25</frames>
  </animation>
  <animation name="fall" repeat="1" fps="8">
    <box name="hurt" x="8" y="8" width="16" height="15"/>
    <box name="harm" x="10" y="11" width="12" height="11"/>
    <frames>26 27</frames>
  </animation>
  <animation name="land" repeat="1">
    <box name="hurt" x="6" y="13" width="20" height="11"/>
    <box name="harm" x="9" y="17" width="14" height="7"/>
    <frames>
      <frame cell="30" duration_ms="80"><event name="splat"/></frame>
      <frame cell="31" duration_ms="80"/>
      <frame cell="32" duration_ms="90"/>
    </frames>
  </animation>
  <animation name="die" repeat="1" fps="14">
    <frames>
      <frame cell="36"/>
      <frame cell="37"/>
      <frame cell="38"/>
      <frame cell="39"/>
      <frame cell="40"/>
      <frame cell="41" duration_ms="200"/>
    </frames>
  </animation>
</sheet>
