<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="graduatedSymbol" attr="minutes" symbollevels="0" enableorderby="0">
    <ranges>
      <range symbol="0" lower="0" upper="5" label="Within 5 minutes" render="true"/>
      <range symbol="1" lower="5" upper="10" label="10 minutes" render="true"/>
      <range symbol="2" lower="10" upper="15" label="15 minutes" render="true"/>
      <range symbol="3" lower="15" upper="1000000000000" label="Longer" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="8,48,107,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="33,113,181,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="107,174,214,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="189,215,231,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(minutes), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] minutes</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
