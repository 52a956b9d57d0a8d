<sheet version="1" image="toys.png">
  <animation name="crate">
    <pivot x="8" y="8"/>
    <box name="solid" x="0" y="0" width="16" height="16"/>
    <frames><frame x="0" y="0" width="16" height="16"/></frames>
  </animation>
  <animation name="wheel">
    <pivot x="8" y="8"/>
    <frames><frame x="16" y="0" width="16" height="16"/></frames>
  </animation>
  <animation name="boulder">
    <pivot x="8" y="8"/>
    <box name="solid" polygon="4 0 14 1 16 10 10 16 0 13"/>
    <frames><frame x="32" y="0" width="16" height="16"/></frames>
  </animation>
  <animation name="beam">
    <pivot x="32" y="2"/>
    <box name="solid" x="0" y="0" width="64" height="4"/>
    <frames><frame x="0" y="16" width="64" height="4"/></frames>
  </animation>
  <animation name="banner">
    <frames><frame x="48" y="0" width="32" height="16"/></frames>
  </animation>
  <animation name="plank">
    <pivot x="4" y="0"/>
    <frames><frame x="64" y="16" width="8" height="4"/></frames>
  </animation>
  <animation name="link">
    <pivot x="3" y="1.5"/>
    <frames><frame x="72" y="16" width="6" height="3"/></frames>
  </animation>
  <animation name="swallow" fps="12">
    <pivot x="3" y="3"/>
    <frames>
      <frame x="0" y="20" width="7" height="7"/>
      <frame x="7" y="20" width="7" height="7"/>
      <frame x="14" y="20" width="7" height="7"/>
      <frame x="21" y="20" width="7" height="7"/>
    </frames>
  </animation>
</sheet>
