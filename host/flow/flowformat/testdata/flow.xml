<flowController encoding-version="1.4">
  <parameterContexts>
    <parameterContext><id>1</id><name>Base</name>
      <parameter><name>key</name><sensitive>true</sensitive><value>enc{ab}</value></parameter>
    </parameterContext>
    <parameterContext><id>2</id><name>Site</name><inheritedParameterContextId>1</inheritedParameterContextId></parameterContext>
  </parameterContexts>
  <rootGroup>
    <id>g</id><name>NiFi Flow</name><parameterContextId>2</parameterContextId><variable name="v" value="1"/>
    <processor>
      <id>p</id><name>Put</name><class>x.Put</class><position x="3" y="4"/>
      <runDurationNanos>25000000</runDurationNanos><scheduledState>RUNNING</scheduledState>
      <property><name>Pool</name><value>s</value></property>
      <property><name>Password</name><value>enc{cd}</value></property>
    </processor>
  </rootGroup>
  <controllerServices>
    <controllerService><id>s</id><name>Pool</name><class>x.Pool</class><enabled>true</enabled></controllerService>
  </controllerServices>
</flowController>
