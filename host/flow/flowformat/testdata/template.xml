<?xml version="1.0" encoding="UTF-8"?>
<template encoding-version="1.3">
  <name>Café</name>
  <snippet>
    <connections>
      <id>c</id><backPressureObjectThreshold>0</backPressureObjectThreshold>
      <source><id>p</id><type>PROCESSOR</type></source>
      <destination><id>rp</id><groupId>r</groupId><type>REMOTE_INPUT_PORT</type></destination>
      <selectedRelationships>success</selectedRelationships>
    </connections>
    <processors>
      <id>p</id><name>Make</name><type>x.Make</type><position><x>1.5</x><y>2</y></position>
      <config>
        <properties>
          <entry><key>Unset</key></entry>
          <entry><key>Empty</key><value></value></entry>
          <entry><key>Blank</key><value> </value></entry>
        </properties>
        <schedulingStrategy>PRIMARY_NODE_ONLY</schedulingStrategy>
      </config>
      <relationships><autoTerminate>true</autoTerminate><name>failure</name></relationships>
    </processors>
    <remoteProcessGroups>
      <id>r</id><targetUri>http://localhost/nifi</targetUri><proxyPort>3128</proxyPort>
      <contents><inputPorts><id>rp</id><name>in</name><useCompression>true</useCompression></inputPorts></contents>
    </remoteProcessGroups>
  </snippet>
</template>
