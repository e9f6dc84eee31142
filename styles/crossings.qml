<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="1">
  <renderer-v2 type="categorizedSymbol" attr="if(passengers &gt; 0, 'used', 'unused')" symbollevels="0">
    <categories>
      <category symbol="0" value="used" label="In use" render="true"/>
      <category symbol="1" value="unused" label="Not used" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,105,130,255"/>
            <Option name="line_width" type="QString" value="1.2"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="1">
        <layer class="SimpleLine" enabled="1" pass="0">
          <Option type="Map">
            <Option name="line_color" type="QString" value="150,150,150,255"/>
            <Option name="line_width" type="QString" value="0.8"/>
            <Option name="capstyle" type="QString" value="round"/>
            <Option name="joinstyle" type="QString" value="round"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <labeling type="simple">
    <settings>
      <text-style fieldName="crossing || ': ' || passengers" isExpression="1" fontSize="9" textColor="20,20,20,255" textOpacity="1">
        <text-buffer bufferDraw="1" bufferSize="0.7" bufferColor="255,255,255,255"/>
      </text-style>
      <placement placement="4" dist="2" overlapHandling="AllowOverlapIfRequired"/>
      <rendering drawLabels="1" displayAll="1"/>
    </settings>
  </labeling>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(crossing), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;: [% replace(coalesce(to_string(passengers), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] passengers&lt;br&gt;Position [% replace(coalesce(to_string(position), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]. [% replace(coalesce(to_string(source), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
