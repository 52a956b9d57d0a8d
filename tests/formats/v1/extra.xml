<animation fps="20">
  <frame x="0" y="0" width="2" height="1"/>
  <frame x="0" y="1" width="2" height="1"/>
</animation>
