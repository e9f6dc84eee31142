<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|Labeling" labelsEnabled="1">
  <renderer-v2 type="categorizedSymbol" attr="if(state = 'visiting', 'visit', if(place_kind IN ('home', 'shop'), place_kind, NULL))" symbollevels="1">
    <categories>
      <category symbol="0" value="home" label="Home, known or assumed" render="true"/>
      <category symbol="1" value="shop" label="Shop or workplace" render="true"/>
      <category symbol="2" value="visit" label="Place visited" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="2">
          <Option type="Map">
            <Option name="name" type="QString" value="triangle"/>
            <Option name="color" type="QString" value="27,27,27,255"/>
            <Option name="size" type="QString" value="3"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="@atlas_pagename IS NULL OR agent_id = @atlas_pagename"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="1" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="1">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="0,114,178,255"/>
            <Option name="size" type="QString" value="5"/>
            <Option name="outline_color" type="QString" value="255,255,255,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="@atlas_pagename IS NULL OR agent_id = @atlas_pagename"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="2" type="marker" alpha="1" clip_to_extent="0">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="square"/>
            <Option name="color" type="QString" value="240,228,66,255"/>
            <Option name="size" type="QString" value="3"/>
            <Option name="outline_color" type="QString" value="92,82,0,255"/>
            <Option name="outline_width" type="QString" value="0.3"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="@atlas_pagename IS NULL OR agent_id = @atlas_pagename"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <labeling type="simple">
    <settings>
      <text-style fontWeight="50" fieldName="if(agent_id = @atlas_pagename AND state = 'visiting', format_date(make_time(floor(start_s % 86400 / 3600), floor(start_s % 3600 / 60), 0), 'HH:mm ') || place, NULL)" isExpression="1" fontSize="8" fontSizeUnit="Point" textColor="43,43,43,255" allowHtml="0">
        <text-buffer bufferDraw="1" bufferSize="0.8" bufferColor="255,255,255,255"/>
      </text-style>
      <text-format autoWrapLength="30"/>
      <placement placement="6" dist="2.5" distUnits="MM"/>
      <rendering drawLabels="1" scaleVisibility="0"/>
    </settings>
  </labeling>
  <layerGeometryType>0</layerGeometryType>
</qgis>
