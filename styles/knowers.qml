<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="if(steps = 0, 'first', if(attended, 'came', 'heard'))" symbollevels="0">
    <categories>
      <category symbol="0" value="first" label="Knew, or saw for themselves" render="true"/>
      <category symbol="1" value="heard" label="Heard it" render="true"/>
      <category symbol="2" value="came" label="Heard it, and came" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="star"/>
            <Option name="color" type="QString" value="213,94,0,255"/>
            <Option name="size" type="QString" value="5.5"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="0,114,178,255"/>
            <Option name="size" type="QString" value="3"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="diamond"/>
            <Option name="color" type="QString" value="0,158,115,255"/>
            <Option name="size" type="QString" value="4"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="1" mode="2" limitMode="0" startField="start_time" endField="" accumulate="0"/>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(item_id), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(chain), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]</mapTip>
  <layerGeometryType>0</layerGeometryType>
</qgis>
