<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips">
  <renderer-v2 type="graduatedSymbol" attr="people" symbollevels="0" enableorderby="1">
    <ranges>
      <range symbol="0" lower="0.05" upper="1" label="Up to 1 person to 100 m" render="true"/>
      <range symbol="1" lower="1" upper="3" label="1 to 3" render="true"/>
      <range symbol="2" lower="3" upper="8" label="3 to 8" render="true"/>
      <range symbol="3" lower="8" upper="20" label="8 to 20" render="true"/>
      <range symbol="4" lower="20" upper="1000000000" label="Over 20" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="245,205,120,255"/>
            <Option name="line_width" type="QString" value="0.25"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="240,165,50,255"/>
            <Option name="line_width" type="QString" value="0.5"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="222,105,10,255"/>
            <Option name="line_width" type="QString" value="0.85"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="176,48,8,255"/>
            <Option name="line_width" type="QString" value="1.35"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="4" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="107,29,0,255"/>
            <Option name="line_width" type="QString" value="2.1"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">people</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(round(people, 1)), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] people out of doors to 100 m</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
