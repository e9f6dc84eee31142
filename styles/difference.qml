<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="categorizedSymbol" attr="change" symbollevels="0" enableorderby="1">
    <categories>
      <category symbol="0" value="more" label="More people (wider with the difference)" render="true"/>
      <category symbol="1" value="fewer" label="Fewer people" render="true"/>
      <category symbol="2" value="within noise" label="Within seed noise" render="true"/>
      <category symbol="3" value="unchanged" label="Unchanged" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="213,94,0,255"/>
            <Option name="line_width" type="QString" value="1"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="type" type="QString" value="collection"/>
              <Option name="properties" type="Map">
                <Option name="outlineWidth" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="0.25 + 2.2 * sqrt(abs(delta) / max(1, maximum(abs(delta))))"/>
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
            <Option name="line_color" type="QString" value="0,114,178,255"/>
            <Option name="line_width" type="QString" value="1"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="type" type="QString" value="collection"/>
              <Option name="properties" type="Map">
                <Option name="outlineWidth" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="0.25 + 2.2 * sqrt(abs(delta) / max(1, maximum(abs(delta))))"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="201,195,184,255"/>
            <Option name="line_width" type="QString" value="0.15"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="201,195,184,255"/>
            <Option name="line_width" type="QString" value="0.15"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">(change &lt;&gt; 'within noise') * abs(delta)</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(delta), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] a day[% replace(coalesce(' (' || to_string(low) || ' to ' || to_string(high) || ')', ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %], from [% replace(coalesce(to_string(baseline), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
