<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips">
  <renderer-v2 type="categorizedSymbol" attr="CASE WHEN trade_share IS NULL THEN 'none' WHEN trade_share &lt; 0.25 THEN 'low' WHEN trade_share &lt; 0.5 THEN 'some' WHEN trade_share &lt; 0.75 THEN 'most' ELSE 'high' END" symbollevels="0">
    <categories>
      <category symbol="0" value="high" label="75% or more of shops have a trade" render="true"/>
      <category symbol="1" value="most" label="50 to 75%" render="true"/>
      <category symbol="2" value="some" label="25 to 50%" render="true"/>
      <category symbol="3" value="low" label="Under 25%" render="true"/>
      <category symbol="4" value="none" label="No shop rows" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="33,102,172,200"/>
            <Option name="style" type="QString" value="solid"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="146,197,222,200"/>
            <Option name="style" type="QString" value="solid"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="244,165,130,200"/>
            <Option name="style" type="QString" value="solid"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="178,24,43,200"/>
            <Option name="style" type="QString" value="solid"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="4" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="189,189,189,200"/>
            <Option name="style" type="QString" value="solid"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(parish), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(rows), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] rows, [% replace(coalesce(to_string(shop_rows), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] of them shops&lt;br&gt;[% replace(coalesce(to_string(gap), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>2</layerGeometryType>
</qgis>
