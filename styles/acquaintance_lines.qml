<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="how" symbollevels="0">
    <categories>
      <category symbol="0" value="neighbours" label="Neighbours from the start" render="true"/>
      <category symbol="1" value="talked" label="Met during the run" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="138,131,120,170"/>
            <Option name="line_width" type="QString" value="0.2"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="type" type="QString" value="collection"/>
              <Option name="properties" type="Map">
                <Option name="outlineWidth" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="0.15 + 0.15 * sqrt(conversations)"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="123,79,168,190"/>
            <Option name="line_width" type="QString" value="0.3"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="type" type="QString" value="collection"/>
              <Option name="properties" type="Map">
                <Option name="outlineWidth" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="0.15 + 0.15 * sqrt(conversations)"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="1" mode="2" limitMode="0" startField="start_time" endField="" accumulate="0"/>
  <mapTip enabled="1">[% replace(coalesce(to_string(name_a), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %] and [% replace(coalesce(to_string(name_b), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]&lt;br&gt;Conversations: [% replace(coalesce(to_string(conversations), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
