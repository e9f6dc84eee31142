<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips">
  <renderer-v2 type="categorizedSymbol" attr="if(name != '', 'named', 'unnamed')" symbollevels="0">
    <categories>
      <category symbol="0" value="named" label="With a name" render="true"/>
      <category symbol="1" value="unnamed" label="Without" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,105,160,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="110,170,200,255"/>
            <Option name="line_width" type="QString" value="0.4"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <mapTip enabled="1">[% replace(coalesce(to_string(name), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] ([% replace(coalesce(to_string(waterway_id), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %])</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
