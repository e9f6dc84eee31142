<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="1">
  <renderer-v2 type="graduatedSymbol" attr="rank" symbollevels="0" enableorderby="1">
    <ranges>
      <range symbol="0" lower="0" upper="10" label="The ten busiest" render="true"/>
      <range symbol="1" lower="10" upper="50" label="The next forty" render="true"/>
      <range symbol="2" lower="50" upper="1000000000000" label="The others" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="square"/>
            <Option name="color" type="QString" value="150,82,20,255"/>
            <Option name="size" type="QString" value="3.2"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="square"/>
            <Option name="color" type="QString" value="150,82,20,255"/>
            <Option name="size" type="QString" value="2"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="square"/>
            <Option name="color" type="QString" value="150,82,20,255"/>
            <Option name="size" type="QString" value="0.8"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.2"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">calls</orderByClause>
    </orderby>
  </renderer-v2>
  <labeling type="simple">
    <settings>
      <text-style fieldName="if(rank &lt;= 10, rank, NULL)" isExpression="1" fontSize="9" fontWeight="75" textColor="43,43,43,255">
        <text-buffer bufferDraw="1" bufferSize="0.7" bufferColor="255,255,255,255"/>
      </text-style>
      <placement placement="0" dist="2"/>
      <rendering drawLabels="1"/>
    </settings>
  </labeling>
  <mapTip enabled="1">No. [% replace(coalesce(to_string(rank), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %], [% replace(coalesce(to_string(mooring), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]: [% replace(coalesce(to_string(calls), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] calls</mapTip>
  <layerGeometryType>0</layerGeometryType>
</qgis>
