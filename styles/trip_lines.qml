<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="CASE WHEN purpose IN ('work', 'supplies', 'delivery') THEN 'work' WHEN purpose IN ('shopping', 'water', 'care') THEN 'errand' WHEN purpose IN ('leisure', 'visit', 'detour') OR detour THEN 'leisure' WHEN purpose &lt;&gt; '' THEN 'other' ELSE 'unknown' END" symbollevels="0">
    <categories>
      <category symbol="0" value="work" label="Work, supplies and deliveries" render="true"/>
      <category symbol="1" value="errand" label="Shopping and other errands" render="true"/>
      <category symbol="2" value="leisure" label="Leisure, visits and detours" render="true"/>
      <category symbol="3" value="other" label="Home, worship, school and council" render="true"/>
      <category symbol="4" value="unknown" label="Routine trip" render="true"/>
    </categories>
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
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="230,159,0,255"/>
            <Option name="line_width" type="QString" value="0.3"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,158,115,255"/>
            <Option name="line_width" type="QString" value="0.3"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="136,34,85,255"/>
            <Option name="line_width" type="QString" value="0.3"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="4" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="85,85,85,255"/>
            <Option name="line_width" type="QString" value="0.3"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="0" mode="2" limitMode="0" startField="start_time" endField="end_time" accumulate="0"/>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(name), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;, [% replace(coalesce(to_string(trade), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;From [% replace(coalesce(to_string(from_place), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] to [% replace(coalesce(to_string(to_place), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;[% replace(coalesce(to_string(date), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %], [% round(length_m) %] m: [% replace(coalesce(to_string(means), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
