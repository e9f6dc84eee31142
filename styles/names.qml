<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<!-- A name shows where the thing is large enough on the map: size_m * 1000 / @map_scale is in millimetres.
     Nothing shows of the second symbol, but QGIS labels only what it draws. -->
<qgis version="3.22.0" styleCategories="Symbology|Labeling" labelsEnabled="1">
  <renderer-v2 type="RuleRenderer">
    <rules key="root">
      <rule key="church" symbol="0" label="Church" filter="kind = 'church'" scalemaxdenom="4500"/>
      <rule key="name" symbol="1" label="Districts, parishes and canals" filter="kind != 'church'"/>
    </rules>
    <symbols>
      <symbol name="0" type="marker" alpha="1">
        <layer class="SimpleMarker" enabled="1">
          <Option type="Map">
            <Option name="name" type="QString" value="cross"/>
            <Option name="size" type="QString" value="1.5"/>
            <Option name="outline_color" type="QString" value="90,80,70,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1">
        <layer class="SimpleMarker" enabled="0"/>
      </symbol>
    </symbols>
  </renderer-v2>
  <labeling type="rule-based">
    <rules key="names">
      <rule key="district" description="Districts" filter="kind NOT IN ('parish', 'canal', 'church') AND size_m * 1000 / @map_scale &lt; 130">
        <settings>
          <text-style fieldName="upper(if(@map_scale &gt; 20000, replace(name, ' ', '\n'), name))" isExpression="1" fontFamily="Times New Roman" fontWeight="75" fontSize="10" fontSizeUnit="Point" textColor="74,66,58,255" allowHtml="0">
            <families><family name="Liberation Serif"/><family name="Nimbus Roman"/><family name="DejaVu Serif"/></families>
            <text-buffer bufferDraw="1" bufferSize="0.45" bufferColor="250,248,242,255" bufferOpacity="0.9"/>
          </text-style>
          <text-format multilineAlign="1"/>
          <placement placement="1" quadOffset="4" priority="8"/>
          <rendering drawLabels="1" obstacle="0"/>
          <dd_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="Size" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="scale_linear(@map_scale, 12000, 45000, 10, 5.5)"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </dd_properties>
        </settings>
      </rule>
      <rule key="parish" description="Parishes" filter="kind = 'parish' AND @map_scale &gt; 4500 AND @map_scale &lt; 13000 AND size_m * 1000 / @map_scale &gt; 19">
        <settings>
          <text-style fieldName="name" fontFamily="Times New Roman" fontWeight="50" fontSize="8" fontSizeUnit="Point" textColor="74,66,58,255" allowHtml="0">
            <families><family name="Liberation Serif"/><family name="Nimbus Roman"/><family name="DejaVu Serif"/></families>
            <text-buffer bufferDraw="1" bufferSize="0.6" bufferColor="250,248,242,255" bufferOpacity="0.85"/>
          </text-style>
          <text-format autoWrapLength="16" useMaxLineLengthForAutoWrap="1" multilineAlign="1"/>
          <placement placement="0" dist="0" priority="6"/>
          <rendering drawLabels="1" obstacle="0"/>
        </settings>
      </rule>
      <rule key="canal" description="Canals" filter="kind = 'canal' AND size_m * 1000 / @map_scale &gt; 55">
        <settings>
          <text-style fieldName="name" fontFamily="Times New Roman" fontWeight="50" fontItalic="1" fontSize="8" fontSizeUnit="Point" textColor="44,92,120,255" allowHtml="0">
            <families><family name="Liberation Serif"/><family name="Nimbus Roman"/><family name="DejaVu Serif"/></families>
            <text-buffer bufferDraw="1" bufferSize="0.4" bufferColor="226,237,243,255" bufferOpacity="0.85"/>
          </text-style>
          <placement placement="1" quadOffset="4" priority="5"/>
          <rendering drawLabels="1" obstacle="0"/>
          <dd_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="LabelRotation" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="-angle"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
                <Option name="Size" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="scale_linear(@map_scale, 15000, 45000, 8, 5.5)"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </dd_properties>
        </settings>
      </rule>
      <rule key="churches" description="Churches" filter="kind = 'church'" scalemaxdenom="4500">
        <settings>
          <text-style fieldName="regexp_replace(name, '^Chiesa (di |de[a-z]* |dell'')', '')" isExpression="1" fontFamily="Times New Roman" fontWeight="50" fontItalic="1" fontSize="7" fontSizeUnit="Point" textColor="90,80,70,255" allowHtml="0">
            <families><family name="Liberation Serif"/><family name="Nimbus Roman"/><family name="DejaVu Serif"/></families>
            <text-buffer bufferDraw="1" bufferSize="0.5" bufferColor="250,248,242,255" bufferOpacity="0.85"/>
          </text-style>
          <text-format autoWrapLength="20" useMaxLineLengthForAutoWrap="1"/>
          <placement placement="6" dist="1.2" distUnits="MM" priority="4"/>
          <rendering drawLabels="1" obstacle="0"/>
        </settings>
      </rule>
    </rules>
  </labeling>
  <layerGeometryType>0</layerGeometryType>
</qgis>
