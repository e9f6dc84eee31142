<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips">
  <renderer-v2 type="categorizedSymbol" attr="if(gap &lt;&gt; '', 'thin', NULL)" symbollevels="0">
    <categories>
      <category symbol="0" value="thin" label="The register is thin here" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="fill" alpha="1" clip_to_extent="0">
        <layer class="LinePatternFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="angle" type="QString" value="45"/>
            <Option name="distance" type="QString" value="1.3"/>
            <Option name="distance_unit" type="QString" value="MM"/>
            <Option name="line_width" type="QString" value="0.16"/>
            <Option name="color" type="QString" value="110,100,130,130"/>
          </Option>
          <symbol name="@0@0" type="line" alpha="1" clip_to_extent="0">
            <layer class="SimpleLine" enabled="1" pass="0">
              <Option type="Map">
                <Option name="line_color" type="QString" value="110,100,130,130"/>
                <Option name="line_width" type="QString" value="0.16"/>
              </Option>
            </layer>
          </symbol>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(parish), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(gap), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>2</layerGeometryType>
</qgis>
