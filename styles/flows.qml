<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="graduatedSymbol" attr="trips" symbollevels="0" enableorderby="1">
    <ranges>
      <range symbol="0" lower="0" upper="5" label="Up to 5 trips, on the right of their way" render="true"/>
      <range symbol="1" lower="5" upper="25" label="5 to 25" render="true"/>
      <range symbol="2" lower="25" upper="100" label="25 to 100" render="true"/>
      <range symbol="3" lower="100" upper="1000000000000" label="Over 100" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="138,131,120,35"/>
            <Option name="line_width" type="QString" value="0.1"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
            <Option name="offset" type="QString" value="0.05"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="107,174,214,150"/>
            <Option name="line_width" type="QString" value="0.3"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
            <Option name="offset" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="33,113,181,220"/>
            <Option name="line_width" type="QString" value="0.7"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
            <Option name="offset" type="QString" value="0.35"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="8,48,107,255"/>
            <Option name="line_width" type="QString" value="1.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
            <Option name="offset" type="QString" value="0.7"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">trips</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(from_parish), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] to [% replace(coalesce(to_string(to_parish), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]: [% replace(coalesce(to_string(trips), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] trips</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
