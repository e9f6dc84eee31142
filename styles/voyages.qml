<!DOCTYPE qgis PUBLIC 'http://mrcc.com/qgis.dtd' 'SYSTEM'>
<qgis version="3.22.0" styleCategories="Symbology|MapTips|Temporal">
  <renderer-v2 type="categorizedSymbol" attr="CASE WHEN kind IN ('hire', 'cargo', 'ferry') THEN kind ELSE 'private' END" symbollevels="1">
    <categories>
      <category symbol="0" value="private" label="Private boat" render="true"/>
      <category symbol="1" value="hire" label="Hired boat" render="true"/>
      <category symbol="2" value="cargo" label="Cargo boat" render="true"/>
      <category symbol="3" value="ferry" label="Ferry" render="true"/>
    </categories>
    <symbols>
      <symbol name="0" type="line" alpha="1" clip_to_extent="0">
        <layer class="GeometryGenerator" enabled="1" pass="0">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The wake: the last 60 m rowed, fading astern. Times of day are compared, as in trips.qml. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('m', @done / (end_s - start_s) * length_m,&#10;  if(@m &gt; 2 AND @m &lt; length_m, tapered_buffer(line_substring($geometry, max(0, @m - 60), @m), 1, 5, 2), NULL)))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@0@0" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="96,152,186,140"/>
                <Option name="outline_style" type="QString" value="no"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="GeometryGenerator" enabled="1" pass="1">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The hull, 11 m long, or larger from afar. Once it has arrived, it lies beside the others at the mooring, or along a narrow canal. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('to_bank', distance(point_n($geometry, -2), end_point($geometry)),&#10;with_variable('m', min(@done / (end_s - start_s) * length_m, if(@to_bank &lt; 14, max(length_m - @to_bank - 6, 0), length_m)),&#10;with_variable('size', max(11, @map_scale * 0.0043) / 2,&#10;with_variable('ahead', azimuth(line_interpolate_point($geometry, max(@m - 6, 0)), line_interpolate_point($geometry, min(@m + 6, length($geometry)))),&#10;with_variable('at', if(@m &lt; length_m, line_interpolate_point($geometry, @m),&#10;  project(project(end_point($geometry), -@size, @ahead), ($id * 7 % 13 - 6) * 1.9 * (length_m &gt; 300), @ahead + pi() / 2)),&#10;  if(@done &lt; moored_until_s - start_s, make_polygon(make_line(array_foreach(&#10;    array(array(1, 0), array(0.5, 0.38), array(0.5, pi() - 0.38), array(1, pi()), array(0.5, pi() + 0.38), array(0.5, -0.38)),&#10;    project(@at, @size * @element[0], @ahead + @element[1])))), NULL)))))))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@0@1" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="20,20,20,255"/>
                <Option name="outline_color" type="QString" value="255,255,255,200"/>
                <Option name="outline_width" type="QString" value="0.1"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="SimpleLine" enabled="1" pass="1">
          <Option type="Map">
            <Option name="line_color" type="QString" value="20,20,20,255"/>
            <Option name="line_width" type="QString" value="1.2"/>
            <Option name="capstyle" type="QString" value="round"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="/* Only for the legend. */ $id IS NULL OR length_m IS NULL"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="1" type="line" alpha="1" clip_to_extent="0">
        <layer class="GeometryGenerator" enabled="1" pass="0">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The wake: the last 60 m rowed, fading astern. Times of day are compared, as in trips.qml. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('m', @done / (end_s - start_s) * length_m,&#10;  if(@m &gt; 2 AND @m &lt; length_m, tapered_buffer(line_substring($geometry, max(0, @m - 60), @m), 1, 5, 2), NULL)))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@1@0" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="96,152,186,140"/>
                <Option name="outline_style" type="QString" value="no"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="GeometryGenerator" enabled="1" pass="1">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The hull, 10 m long, or larger from afar. Once it has arrived, it lies beside the others at the mooring, or along a narrow canal. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('to_bank', distance(point_n($geometry, -2), end_point($geometry)),&#10;with_variable('m', min(@done / (end_s - start_s) * length_m, if(@to_bank &lt; 14, max(length_m - @to_bank - 6, 0), length_m)),&#10;with_variable('size', max(10, @map_scale * 0.0039) / 2,&#10;with_variable('ahead', azimuth(line_interpolate_point($geometry, max(@m - 6, 0)), line_interpolate_point($geometry, min(@m + 6, length($geometry)))),&#10;with_variable('at', if(@m &lt; length_m, line_interpolate_point($geometry, @m),&#10;  project(project(end_point($geometry), -@size, @ahead), ($id * 7 % 13 - 6) * 2.0 * (length_m &gt; 300), @ahead + pi() / 2)),&#10;  if(@done &lt; moored_until_s - start_s, make_polygon(make_line(array_foreach(&#10;    array(array(1, 0), array(0.5, 0.40), array(0.5, pi() - 0.40), array(1, pi()), array(0.5, pi() + 0.40), array(0.5, -0.40)),&#10;    project(@at, @size * @element[0], @ahead + @element[1])))), NULL)))))))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@1@1" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="25,70,170,255"/>
                <Option name="outline_color" type="QString" value="255,255,255,200"/>
                <Option name="outline_width" type="QString" value="0.1"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="SimpleLine" enabled="1" pass="1">
          <Option type="Map">
            <Option name="line_color" type="QString" value="25,70,170,255"/>
            <Option name="line_width" type="QString" value="1.2"/>
            <Option name="capstyle" type="QString" value="round"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="/* Only for the legend. */ $id IS NULL OR length_m IS NULL"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="2" type="line" alpha="1" clip_to_extent="0">
        <layer class="GeometryGenerator" enabled="1" pass="0">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The wake: the last 60 m rowed, fading astern. Times of day are compared, as in trips.qml. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('m', @done / (end_s - start_s) * length_m,&#10;  if(@m &gt; 2 AND @m &lt; length_m, tapered_buffer(line_substring($geometry, max(0, @m - 60), @m), 1, 5, 2), NULL)))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@2@0" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="96,152,186,140"/>
                <Option name="outline_style" type="QString" value="no"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="GeometryGenerator" enabled="1" pass="1">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The hull, 12 m long, or larger from afar. Once it has arrived, it lies beside the others at the mooring, or along a narrow canal. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('to_bank', distance(point_n($geometry, -2), end_point($geometry)),&#10;with_variable('m', min(@done / (end_s - start_s) * length_m, if(@to_bank &lt; 14, max(length_m - @to_bank - 6, 0), length_m)),&#10;with_variable('size', max(12, @map_scale * 0.0046) / 2,&#10;with_variable('ahead', azimuth(line_interpolate_point($geometry, max(@m - 6, 0)), line_interpolate_point($geometry, min(@m + 6, length($geometry)))),&#10;with_variable('at', if(@m &lt; length_m, line_interpolate_point($geometry, @m),&#10;  project(project(end_point($geometry), -@size, @ahead), ($id * 7 % 13 - 6) * 2.8 * (length_m &gt; 300), @ahead + pi() / 2)),&#10;  if(@done &lt; moored_until_s - start_s, make_polygon(make_line(array_foreach(&#10;    array(array(1, 0), array(0.5, 0.56), array(0.5, pi() - 0.56), array(1, pi()), array(0.5, pi() + 0.56), array(0.5, -0.56)),&#10;    project(@at, @size * @element[0], @ahead + @element[1])))), NULL)))))))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@2@1" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="150,82,20,255"/>
                <Option name="outline_color" type="QString" value="255,255,255,200"/>
                <Option name="outline_width" type="QString" value="0.1"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="SimpleLine" enabled="1" pass="1">
          <Option type="Map">
            <Option name="line_color" type="QString" value="150,82,20,255"/>
            <Option name="line_width" type="QString" value="1.2"/>
            <Option name="capstyle" type="QString" value="round"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="/* Only for the legend. */ $id IS NULL OR length_m IS NULL"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
      <symbol name="3" type="line" alpha="1" clip_to_extent="0">
        <layer class="GeometryGenerator" enabled="1" pass="0">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The wake: the last 60 m rowed, fading astern. Times of day are compared, as in trips.qml. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('m', @done / (end_s - start_s) * length_m,&#10;  if(@m &gt; 2 AND @m &lt; length_m, tapered_buffer(line_substring($geometry, max(0, @m - 60), @m), 1, 5, 2), NULL)))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@3@0" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="96,152,186,140"/>
                <Option name="outline_style" type="QString" value="no"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="GeometryGenerator" enabled="1" pass="1">
          <Option type="Map">
            <Option name="SymbolType" type="QString" value="Fill"/>
            <Option name="geometryModifier" type="QString" value="/* The hull, 9 m long, or larger from afar. Once it has arrived, it lies beside the others at the mooring, or along a narrow canal. */&#10;with_variable('done',&#10;  (hour(@map_start_time) * 3600 + minute(@map_start_time) * 60 + if(@venice_sim_live, second(@map_start_time), 0)&#10;    - start_s % 86400 + 86400) % 86400,&#10;with_variable('to_bank', distance(point_n($geometry, -2), end_point($geometry)),&#10;with_variable('m', min(@done / (end_s - start_s) * length_m, if(@to_bank &lt; 14, max(length_m - @to_bank - 6, 0), length_m)),&#10;with_variable('size', max(9, @map_scale * 0.0034) / 2,&#10;with_variable('ahead', azimuth(line_interpolate_point($geometry, max(@m - 6, 0)), line_interpolate_point($geometry, min(@m + 6, length($geometry)))),&#10;with_variable('at', if(@m &lt; length_m, line_interpolate_point($geometry, @m),&#10;  project(project(end_point($geometry), -@size, @ahead), ($id * 7 % 13 - 6) * 2.4 * (length_m &gt; 300), @ahead + pi() / 2)),&#10;  if(@done &lt; moored_until_s - start_s, make_polygon(make_line(array_foreach(&#10;    array(array(1, 0), array(0.5, 0.48), array(0.5, pi() - 0.48), array(1, pi()), array(0.5, pi() + 0.48), array(0.5, -0.48)),&#10;    project(@at, @size * @element[0], @ahead + @element[1])))), NULL)))))))"/>
            <Option name="units" type="QString" value="MapUnit"/>
          </Option>
          <symbol name="@3@1" type="fill" alpha="0" clip_to_extent="0">
            <data_defined_properties>
              <Option type="Map">
                <Option name="properties" type="Map">
                  <Option name="alpha" type="Map">
                    <Option name="active" type="bool" value="true"/>
                    <Option name="expression" type="QString" value="/* Not in the legend, where it would be a block. */ if(length_m IS NULL, 0, 100)"/>
                    <Option name="type" type="int" value="3"/>
                  </Option>
                </Option>
              </Option>
            </data_defined_properties>
            <layer class="SimpleFill" enabled="1" pass="0">
              <Option type="Map">
                <Option name="color" type="QString" value="0,105,130,255"/>
                <Option name="outline_color" type="QString" value="255,255,255,200"/>
                <Option name="outline_width" type="QString" value="0.1"/>
              </Option>
            </layer>
          </symbol>
        </layer>
        <layer class="SimpleLine" enabled="1" pass="1">
          <Option type="Map">
            <Option name="line_color" type="QString" value="0,105,130,255"/>
            <Option name="line_width" type="QString" value="1.2"/>
            <Option name="capstyle" type="QString" value="round"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option name="properties" type="Map">
                <Option name="enabled" type="Map">
                  <Option name="active" type="bool" value="true"/>
                  <Option name="expression" type="QString" value="/* Only for the legend. */ $id IS NULL OR length_m IS NULL"/>
                  <Option name="type" type="int" value="3"/>
                </Option>
              </Option>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
  <temporal enabled="1" mode="2" limitMode="0" startField="start_time" endField="moored_until" accumulate="0"/>
  <mapTip enabled="1">&lt;b&gt;[% replace(coalesce(to_string(name), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]&lt;/b&gt;&lt;br&gt;[% replace(coalesce(to_string(doing), ''), array('&amp;', '&lt;'), array('&amp;amp;', '&amp;lt;')) %]</mapTip>
  <layerGeometryType>1</layerGeometryType>
</qgis>
