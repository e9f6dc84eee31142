<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Forms|Fields">
  <renderer-v2 type="categorizedSymbol" attr="if(joined, 'joined', 'apart')" symbollevels="0">
    <categories>
      <category symbol="0" value="joined" label="One person" render="true"/>
      <category symbol="1" value="apart" label="Namesakes, kept apart" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,114,178,255"/>
            <Option name="line_width" type="QString" value="0.45"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="138,131,120,120"/>
            <Option name="line_width" type="QString" value="0.15"/>
            <Option name="capstyle" type="QString" value="flat"/>
            <Option name="joinstyle" type="QString" value="round"/>
            <Option name="use_custom_dash" type="QString" value="1"/>
            <Option name="customdash" type="QString" value="1;1"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <fieldConfiguration>
    <field name="verdict">
      <editWidget type="ValueMap">
        <config>
          <Option type="Map">
            <Option name="map" type="List">
              <Option type="Map"><Option name="(none)" type="QString" value=""/></Option>
              <Option type="Map"><Option name="same" type="QString" value="same"/></Option>
              <Option type="Map"><Option name="different" type="QString" value="different"/></Option>
            </Option>
          </Option>
        </config>
      </editWidget>
    </field>
  </fieldConfiguration>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(tenant_a), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;: [% replace(coalesce(to_string(function_a), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;&lt;b&gt;[% replace(coalesce(to_string(tenant_b), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;: [% replace(coalesce(to_string(function_b), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;Score [% replace(coalesce(to_string(score), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] at [% replace(coalesce(to_string(metres), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] m: [% replace(coalesce(to_string(why), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
