<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Labeling" labelsEnabled="0">
  <renderer-v2 type="graduatedSymbol" attr="minutes" symbollevels="0" enableorderby="1">
    <ranges>
      <range symbol="0" lower="0" upper="5" label="Within 5 minutes" render="true"/>
      <range symbol="1" lower="5" upper="10" label="10 minutes" render="true"/>
      <range symbol="2" lower="10" upper="15" label="15 minutes" render="true"/>
      <range symbol="3" lower="15" upper="1000000000000" label="Longer" render="true"/>
    </ranges>
    <symbols>
      <symbol name="0" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="8,48,107,70"/>
            <Option name="outline_color" type="QString" value="8,48,107,160"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="1" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="33,113,181,70"/>
            <Option name="outline_color" type="QString" value="33,113,181,160"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="2" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="107,174,214,70"/>
            <Option name="outline_color" type="QString" value="107,174,214,160"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
      <symbol name="3" type="fill" alpha="1" clip_to_extent="1">
        <layer class="SimpleFill" enabled="1" pass="0">
          <Option type="Map">
            <Option name="color" type="QString" value="189,215,231,70"/>
            <Option name="outline_color" type="QString" value="189,215,231,160"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
    <orderby>
      <orderByClause asc="1" nullsFirst="0">-minutes</orderByClause>
    </orderby>
  </renderer-v2>
  <mapTip enabled="1">Within [% replace(coalesce(to_string(minutes), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] minutes: [% replace(coalesce(to_string(street_km), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] km of street, [% replace(coalesce(to_string(people), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %] people</mapTip>
  <layerGeometryType>2</layerGeometryType>
</qgis>
