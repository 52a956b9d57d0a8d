<sheet version="1" image="slime.png">
  <grid width="32" height="24"/>
  <pivot x="16" y="24"/>
  <animation name="idle" fps="5">
    <box name="hurt" x="8" y="12" width="16" height="12"/>
    <frames><frame cell="0"/><frame cell="1"/><frame cell="2"/><frame cell="3"/></frames>
  </animation>
  <animation name="walk" fps="9">
    <box name="hurt" x="8" y="10" width="16" height="14"/>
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
</sheet>
