<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="graduatedSymbol" attr="a_day" symbollevels="0" enableorderby="1">
    <ranges>
      <range symbol="5" lower="0" upper="0" label="Nobody" render="true"/>
      <range symbol="0" lower="0" upper="1" label="Up to 1 walk a day" render="true"/>
      <range symbol="1" lower="1" upper="10" label="1 to 10" render="true"/>
      <range symbol="2" lower="10" upper="100" label="10 to 100" render="true"/>
      <range symbol="3" lower="100" upper="1000" label="100 to 1,000" render="true"/>
      <range symbol="4" lower="1000" upper="1000000000000" label="Over 1,000" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="244,208,130,255"/>
            <Option name="line_width" type="QString" value="0.25"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="240,172,60,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="226,122,10,255"/>
            <Option name="line_width" type="QString" value="0.65"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="186,60,6,255"/>
            <Option name="line_width" type="QString" value="1"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="4" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="107,29,0,255"/>
            <Option name="line_width" type="QString" value="1.7"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="5" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="217,212,201,255"/>
            <Option name="line_width" type="QString" value="0.15"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">a_day</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(round(a_day, 1)), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] walks a day</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
