<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="graduatedSymbol" attr="range_m" symbollevels="0" enableorderby="1">
    <ranges>
      <range symbol="0" lower="0" upper="250" label="Within 250 m of home" render="true"/>
      <range symbol="1" lower="250" upper="500" label="250 to 500 m" render="true"/>
      <range symbol="2" lower="500" upper="1000" label="500 to 1,000 m" render="true"/>
      <range symbol="3" lower="1000" upper="1000000000000" label="Further" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="189,215,231,255"/>
            <Option name="size" type="QString" value="1.8"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="107,174,214,255"/>
            <Option name="size" type="QString" value="1.8"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="33,113,181,255"/>
            <Option name="size" type="QString" value="1.8"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="8,48,107,255"/>
            <Option name="size" type="QString" value="1.8"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">range_m</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(name), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(walked_m), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] m walked, up to [% replace(coalesce(to_string(range_m), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] m from home</mapTip>
  <layerGeometryType>0</layerGeometryType>
</qgis>
