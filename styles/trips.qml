<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="means" symbollevels="0">
    <categories>
      <category symbol="0" value="walk" label="Trail on foot" render="true"/>
      <category symbol="1" value="ferry" label="Trail by ferry" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="0">
        <layer class="GeometryGenerator" enabled="1" pass="0">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Line"/>
            <Option name="geometryModifier" type="QString" value="/* The last 110 m walked. Times of day are compared, since the file's dates read back in the local zone.&#10;   The file has a dot a minute, so unless the dock is playing, the trail too moves by the minute. */&#10;with_variable('now',&#10;  hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0),&#10;with_variable('done', (@now - start_s % 86400 + 86400) % 86400 / (end_s - start_s) * length_m,&#10;  if(@map_start_time IS NULL, $geometry, if(@done &lt;= length_m, line_substring($geometry, max(0, @done - 110), @done), NULL))))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@0@0" type="line" alpha="1" clip_to_extent="0">
            <layer class="SimpleLine" enabled="1" pass="0">
              <Option type="Map">
                <Option name="line_color" type="QString" value="213,94,0,150"/>
                <Option name="line_width" type="QString" value="0.6"/>
                <Option name="capstyle" type="QString" value="round"/>
                <Option name="joinstyle" type="QString" value="round"/>
              </Option>
            </layer>
          </symbol>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="0">
        <layer class="GeometryGenerator" enabled="1" pass="0">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Line"/>
            <Option name="geometryModifier" type="QString" value="/* The last 110 m walked. Times of day are compared, since the file's dates read back in the local zone.&#10;   The file has a dot a minute, so unless the dock is playing, the trail too moves by the minute. */&#10;with_variable('now',&#10;  hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0),&#10;with_variable('done', (@now - start_s % 86400 + 86400) % 86400 / (end_s - start_s) * length_m,&#10;  if(@map_start_time IS NULL, $geometry, if(@done &lt;= length_m, line_substring($geometry, max(0, @done - 110), @done), NULL))))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@1@0" type="line" alpha="1" clip_to_extent="0">
            <layer class="SimpleLine" enabled="1" pass="0">
              <Option type="Map">
                <Option name="line_color" type="QString" value="27,27,27,130"/>
                <Option name="line_width" type="QString" value="0.6"/>
                <Option name="capstyle" type="QString" value="round"/>
                <Option name="joinstyle" type="QString" value="round"/>
              </Option>
            </layer>
          </symbol>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="1" mode="2" limitMode="0" startField="start_time" endField="end_time" accumulate="0"/>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(name), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;, [% replace(coalesce(to_string(trade), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;[% replace(coalesce(to_string(doing), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;br&gt;&lt;i&gt;[% replace(coalesce(to_string(thought), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/i&gt;</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
