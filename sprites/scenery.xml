<sheet version="1" image="scenery.png">
  <animation name="tree">
    <frames><frame x="0" y="0" width="88" height="100"/></frames>
  </animation>
  <animation name="pine">
    <frames><frame x="88" y="0" width="48" height="84"/></frames>
  </animation>
  <animation name="bush">
    <frames><frame x="136" y="44" width="40" height="20"/></frames>
  </animation>
  <animation name="rock">
    <frames><frame x="176" y="44" width="24" height="15"/></frames>
  </animation>
  <animation name="fence">
    <frames><frame x="200" y="44" width="32" height="17"/></frames>
  </animation>
  <animation name="sign">
    <frames><frame x="232" y="44" width="22" height="21"/></frames>
  </animation>
  <animation name="mushroom">
    <frames><frame x="88" y="84" width="14" height="9"/></frames>
  </animation>
  <animation name="ground">
    <frames><frame x="216" y="0" width="32" height="32"/></frames>
  </animation>
  <animation name="cloud">
    <frames><frame x="0" y="104" width="62" height="22"/></frames>
  </animation>
  <animation name="cloud_small">
    <frames><frame x="64" y="104" width="32" height="12"/></frames>
  </animation>
  <animation name="grass" fps="4">
    <frames>
      <frame x="136" y="68" width="18" height="12"/>
      <frame x="154" y="68" width="18" height="12"/>
      <frame x="172" y="68" width="18" height="12"/>
      <frame x="190" y="68" width="18" height="12"/>
    </frames>
  </animation>
  <animation name="flower" fps="3">
    <frames>
      <frame x="136" y="84" width="14" height="16"/>
      <frame x="150" y="84" width="14" height="16"/>
      <frame x="164" y="84" width="14" height="16"/>
      <frame x="178" y="84" width="14" height="16"/>
    </frames>
  </animation>
  <animation name="lantern" fps="8">
    <frames>
      <frame x="136" y="0" width="20" height="44"/>
      <frame x="156" y="0" width="20" height="44"/>
      <frame x="176" y="0" width="20" height="44"/>
      <frame x="196" y="0" width="20" height="44"/>
    </frames>
  </animation>
  <animation name="dust" fps="16" repeat="1">
    <frames>
      <frame x="136" y="104" width="16" height="10"/>
      <frame x="152" y="104" width="16" height="10"/>
      <frame x="168" y="104" width="16" height="10"/>
      <frame x="184" y="104" width="16" height="10"/>
      <frame x="200" y="104" width="16" height="10"/>
    </frames>
  </animation>
</sheet>
