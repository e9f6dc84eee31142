<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips">
  <renderer-v2 type="categorizedSymbol" attr="if(outcome = 'delivered', 'delivered', 'other')" symbollevels="0">
    <categories>
      <category symbol="0" value="delivered" label="Delivered" render="true"/>
      <category symbol="1" value="other" label="Not delivered" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="square"/>
            <Option name="color" type="QString" value="150,82,20,255"/>
            <Option name="size" type="QString" value="1.8"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="triangle"/>
            <Option name="color" type="QString" value="213,0,50,255"/>
            <Option name="size" type="QString" value="2.6"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(goods), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] from [% replace(coalesce(to_string(from_place), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]: [% replace(coalesce(to_string(outcome), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>0</layerGeometryType>
</qgis>
