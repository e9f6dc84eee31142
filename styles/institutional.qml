<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips">
  <renderer-v2 type="categorizedSymbol" attr="group" symbollevels="1">
    <categories>
      <category symbol="0" value="Places of worship" label="Places of worship" render="true"/>
      <category symbol="1" value="Confraternities" label="Confraternities" render="true"/>
      <category symbol="2" value="Almshouses" label="Almshouses" render="true"/>
      <category symbol="3" value="Post offices" label="Post offices" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="triangle"/>
            <Option name="color" type="QString" value="230,159,0,255"/>
            <Option name="size" type="QString" value="2.4"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="1">
          <Option type="Map">
            <Option name="name" type="QString" value="triangle"/>
            <Option name="color" type="QString" value="0,114,178,255"/>
            <Option name="size" type="QString" value="2.4"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="2">
          <Option type="Map">
            <Option name="name" type="QString" value="triangle"/>
            <Option name="color" type="QString" value="204,121,167,255"/>
            <Option name="size" type="QString" value="2.4"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="3">
          <Option type="Map">
            <Option name="name" type="QString" value="triangle"/>
            <Option name="color" type="QString" value="0,158,115,255"/>
            <Option name="size" type="QString" value="2.4"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(function), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(tenant), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;[% replace(coalesce(to_string(row_id), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>0</layerGeometryType>
</qgis>
