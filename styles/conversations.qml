<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="outcome" symbollevels="0">
    <categories>
      <category symbol="0" value="talked" label="Talking" render="true"/>
      <category symbol="1" value="refused" label="Refusing to talk" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="123,79,168,40"/>
            <Option name="size" type="QString" value="4.2"/>
            <Option name="outline_color" type="QString" value="123,79,168,255"/>
            <Option name="outline_width" type="QString" value="0.4"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="0,0,0,0"/>
            <Option name="size" type="QString" value="3.4"/>
            <Option name="outline_color" type="QString" value="107,107,107,255"/>
            <Option name="outline_width" type="QString" value="0.25"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="1" mode="2" limitMode="0" startField="start_time" endField="end_time" accumulate="0"/>
  <mapTip enabled="1">[% replace(coalesce(to_string(text), ''), array('&amp;', '&lt;', '\n'), array('&amp;amp;', '&amp;lt;', '&lt;br&gt;')) %]</mapTip>
  <layerGeometryType>0</layerGeometryType>
</qgis>
