<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|Labeling" labelsEnabled="1">
  <renderer-v2 type="singleSymbol">
    <symbols>
      <symbol name="0" type="marker" alpha="1" clip_to_extent="1">
        <layer class="SimpleMarker" enabled="1" pass="0">
          <Option type="Map">
            <Option name="name" type="QString" value="circle"/>
            <Option name="color" type="QString" value="233,224,206,255"/>
            <Option name="size" type="QString" value="5.6"/>
            <Option name="size_unit" type="QString" value="RenderMetersInMapUnits"/>
            <Option name="outline_color" type="QString" value="138,131,120,255"/>
            <Option name="outline_width" type="QString" value="0.15"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <labeling type="simple">
    <settings>
      <text-style fieldName="name" fontSize="8" textColor="74,70,64,255"/>
      <placement placement="1" quadOffset="7" yOffset="1.5" offsetUnits="MM"/>
      <rendering drawLabels="1" scaleVisibility="1" scaleMin="0" scaleMax="500"/>
    </settings>
  </labeling>
  <layerGeometryType>0</layerGeometryType>
</qgis>
