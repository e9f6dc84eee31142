<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="RuleRenderer" symbollevels="0">
    <rules key="days">
      <rule key="day" symbol="0" label="One person's day; darker where more go"/>
    </rules>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,68,136,255"/>
            <Option name="line_width" type="QString" value="0.3"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="0" mode="2" limitMode="0" startField="start_time" endField="end_time" accumulate="0"/>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(name), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;, [% replace(coalesce(to_string(trade), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;[% replace(coalesce(to_string(date), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]: [% replace(coalesce(to_string(trips), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] trips, [% round(length_m) %] m</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
