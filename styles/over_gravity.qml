<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="RuleRenderer" symbollevels="0" enableorderby="1">
    <rules key="root">
      <rule key="class0" symbol="0" filter="over_gravity &gt; 40" label="Over 40 higher in the run (ranks are out of 100)"/>
      <rule key="class1" symbol="1" filter="over_gravity &gt; 20 AND over_gravity &lt;= 40" label="20 to 40 higher"/>
      <rule key="class3" symbol="3" filter="over_gravity &lt; -20 AND over_gravity &gt;= -40" label="20 to 40 lower"/>
      <rule key="class4" symbol="4" filter="over_gravity &lt; -40" label="Over 40 lower"/>
      <rule key="class2" symbol="2" filter="abs(over_gravity) &lt;= 20" label="Within 20"/>
    </rules>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="213,94,0,255"/>
            <Option name="line_width" type="QString" value="0.9"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="230,159,0,255"/>
            <Option name="line_width" type="QString" value="0.55"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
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
            <Option name="line_color" type="QString" value="86,180,233,255"/>
            <Option name="line_width" type="QString" value="0.55"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="4" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,114,178,255"/>
            <Option name="line_width" type="QString" value="0.9"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">abs(over_gravity)</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">Rank [% replace(coalesce(to_string(round(rank_run)), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] in the run, [% replace(coalesce(to_string(round(rank_gravity)), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] by gravity</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
