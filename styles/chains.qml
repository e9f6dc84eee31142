<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="if(steps = 1, '1', '0')" symbollevels="0">
    <categories>
      <category symbol="0" value="1" label="At first hand" render="true"/>
      <category symbol="1" value="0" label="Passed on" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="213,94,0,255"/>
            <Option name="line_width" type="QString" value="0.45"/>
          </Option>
        </layer>
        <layer class="MarkerLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="placement" type="QString" value="centralpoint"/>
            <Option name="rotate" type="QString" value="1"/>
          </Option>
          <symbol name="@0@1" type="marker" alpha="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="filled_arrowhead"/>
            <Option name="color" type="QString" value="213,94,0,255"/>
            <Option name="size" type="QString" value="2.6"/>
            <Option name="outline_color" type="QString" value="213,94,0,255"/>
            <Option name="outline_width" type="QString" value="0"/>
          </Option>
        </layer>
          </symbol>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,114,178,255"/>
            <Option name="line_width" type="QString" value="0.45"/>
          </Option>
        </layer>
        <layer class="MarkerLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="placement" type="QString" value="centralpoint"/>
            <Option name="rotate" type="QString" value="1"/>
          </Option>
          <symbol name="@1@1" type="marker" alpha="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="filled_arrowhead"/>
            <Option name="color" type="QString" value="0,114,178,255"/>
            <Option name="size" type="QString" value="2.6"/>
            <Option name="outline_color" type="QString" value="0,114,178,255"/>
            <Option name="outline_width" type="QString" value="0"/>
          </Option>
        </layer>
          </symbol>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="1" mode="2" limitMode="0" startField="start_time" endField="" accumulate="0"/>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(item_id), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(chain), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
