<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="solid" color="#a0a0a4">
  <property name="bounce" type="float" default="0.5"/>
  <property name="one_way" type="bool" default="true"/>
  <property name="label" type="string" default="Crème"/>
 </objecttype>
</objecttypes>
