<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1">
  <context>
    <name>@default</name>
    <message>
      <source>'all' adds a call for each stay and trip; 'choices' takes only those that come with a choice.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>'auto' does so only if the network is in pieces.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>'city' adds the head of every other tenant household; 'everyone' adds their families, servants and shop hands.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>'language' asks a language model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>'published' follows the study by Lannoye and Kovalenko; 'default' improves on it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>(needed only for {use})</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>(not used)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>1 conversation so far.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>1 memory so far.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>1. Data</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>2. People and days</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>95% interval</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A TOML file, or a shipped one such as news or dinner.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A canal's name takes the place of an area, in a closure. Clear one of the two.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A column named count is found by itself.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A day is not a date ({problem}). Write it like 1740-06-01.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A directory, census or tax register</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A door further than this from any street is reported and left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A folder of .txt or .md files. The model is shown passages that bear on each question.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A label or place_id, a room, or 'home of' or 'shop of' an agent_id.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A layer, or a table with columns x and y. Without one, the models are only compared.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A line for each person and day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A line that ends this near another is drawn on to it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A map cannot be saved as {name}. End the name with .pdf, .svg or .png.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A new run will be the same as this one until {time}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A note on your last correction</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A note, such as your source</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A page for the day of each person selected under People.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A page on the variety of their thoughts, and on what they choose.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A place's id or label, or a kind such as church or tavern.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A place, a keeper, or a row's id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A polygon as WKT, in longitude and latitude.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each property: points, polygons, or a table with x and y or WKT.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A run starts at midnight, so 43200 is noon on its first day.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A saved file is not deleted</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A scenario file, or one of {names}. Leave it empty for a new one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A story is drafted from the register. Untick Use my own layers, and load the data.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A story's steps keep their order</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A surname is rare if at most this many different full names bear it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A table of row_a, row_b and verdict ('same' or 'different'), such as an edited Links output.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A table of row_id, what and value. If left empty, those made in the panel are used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A table with a column total, and any of trade, category, role, sestiere and parish.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A table with a street and a number, or with an address.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A thing of the place, such as oven</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A thing there</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A4, landscape</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A4, portrait</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>API key</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>API key, as the password of a Basic authentication. A local server needs none.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Accept the proposed spellings of streets</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Access</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Acquaintance network</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Acquaintances</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Activity</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Activity chart…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add a curfew, an event or a timed closure…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add the corrections in a table, or those with which a run was made</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add to a scenario</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Added to each reply's limit from the start. More is added if a reply comes back empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Address</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Addresses</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds a closure, a curfew or an event to a scenario, or starts a new one, and saves it as text.
Draw the area as a rectangle on the map, or choose polygons. An event takes place in its middle. Times and days that are left empty mean always.
To close a canal to boats, choose the rule 'close canals' and type its name, as a run's layer Waterways has it.
Give the file to Simulate or Run pipeline as the Scenario.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds synthetic members until the run has this many people; 0 adds none.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds the ferries of crossings.csv to those of the streets. The published method never does.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Age</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Agents (0 for all)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All of them</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All the ticked layers, with a title, legend, scale and credits: PDF, SVG or PNG.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Also list the known ones, with how each was read</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Also show the hour and the year as the city then counted them</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Among so many figures, an interval may exclude zero by luck. Bold type allows for that; the intervals do not.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An address such as tcp://localhost:8786, to use a cluster instead.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An assumption.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An assumption. From 0 until 24, they never stop.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An atlas has a page for each person. Choose from 1 to {most} people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An experiment starts from the register. Untick Use my own layers, and load the data.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Analyse</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>And for archetypes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>And {count:,} more.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Animation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Animation…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Another job is under way. Wait for it, or cancel it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Another run is shown now. Click the button again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Answer</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Answered by {mind}. The run is unchanged.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any district</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any layer of a run, or its file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any namesakes are under Correct.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any of {purposes}; or, say, 'not home, work'. The way back from an errand has its purpose.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any parish</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any role</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Archetype</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Archetypes by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Archival</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Area (by default, the whole city)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Area, as a rectangle</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Area, as polygons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ask</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ask failed questions again</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ask for a thought</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ask the language model for a thought</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ask the server</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Asking {address}…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Asking…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Asks a language model what one person of a run is thinking at one moment.
The thought is shown in the log. The run is not changed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At work</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At work here</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At {place}, {item_id} begins</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Atlas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Atlas as PDF…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Atlas layout</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Attested crossings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Audit data</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Back to the defaults</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Back to the list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Back to the start</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backdrop</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Baseline run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Baseline's name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Before</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Berth</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Besides staying put.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Blue dots are the homes of those who are in. Orange crosses are matching rows that are not.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Boat</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Boats</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Born</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Branch a run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By 'id', sorting the register changes nothing. 'file' is how release 0.1.0 settled ties.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By default, a folder named venice-sim among your application data.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By how much each number moves either way, unless you give ranges.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By lot, it is the home of</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By lot, it is the workplace of</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By the network. Landmarks may lie further.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Calls at once</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancel</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled. Earlier files are unchanged.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Candidates of each kind</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Carnival</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cast</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Catchments</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change a place</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change a place…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Chart</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Chart activity</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Charts how many people are at home, at work, at leisure, visiting or on the move, through a whole run.
A sample is weighted up to the population that it stands for.
The chart is saved as PNG, PDF or SVG, by the ending of its name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Charts, tables and maps of owners, trades, namesakes and uses.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check my installation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Children</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Children born</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Children's names, as a list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Children's years of birth, as a list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choices and thoughts by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choices by archetype</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choices by position</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a crossing that you drew. An attested one can be unticked.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a data folder…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a georeferenced map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a layer for {inputs}. The toolbox's Venice Sim steps make them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a register and streets. They are copied, and not changed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Churches and squares</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Citation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cite gives a paragraph and references to paste. The report is for a referee.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cite run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cite…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>City's name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Class of property</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clear</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Clear the area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click Rerun when you are ready.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a dot on the map to follow it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a dot on the map, or a row under People, to follow someone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a piece of news to colour people by who has learnt it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a time to go to that moment and place.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click on the map at one landing, and then at the other.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click on the map where they live.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Close the streets of an area. If a drawn closure is chosen, the area is added to it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Co-location</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Co-movement</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Colour people by purpose</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Colour people by trade</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column of counts, or of kinds</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column of the addresses with both</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column of the addresses with the house number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column of the addresses with the street</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column that marks ferries</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Columns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Columns by name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compare</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compare two runs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compare with</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Comparing…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Comparison</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Comparison to map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Completeness by parish</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Components</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Consider a detour every (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Conversation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Conversations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coordinate system, where none is stated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coordination…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Correct</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Corrected</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Corrections added: {count:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Corrections: {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counting…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts the boats that pass along each waterway and each named canal, by kind and hour by hour (the columns h00 to h23), and ranks the moorings.
For Venice it also tests the published study's claim that economic places cluster on the canals: do shops, stores and taverns lie by the water more often than ordinary houses do?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts the trips from each parish to each other. Trips within one parish are rows with no line.
Each line is drawn on the right of its direction, so the two ways lie side by side.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts the visits, visitors and minutes at each place, whatever brought people there.
The figures are for the whole run. Places that nobody visited are left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts the walks along each street, and ranks the bridges, the ferry landings and the added crossings by their use.
A street's footfall is the distance walked on it, divided by its length: someone who walks half of it counts as a half, and someone who walks it twice as two. The column a_day gives it for an average day, and the columns h00 to h23 split it by hour.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts, parish by parish, how many rows have a tenant, a trade, a known home and a street nearby.
A map of merchants is partly a map of the transcription. Look at this first, so that a gap in the source is not read as a quiet quarter. The column gap names what a parish lacks.
With parish polygons, rows are counted where they lie, and parishes with no rows show too. Without, they are counted under the parish that they name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Crossings switched off</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Customs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dask clusters</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dask scheduler</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data folder</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data from the folder “{name}”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Day of the run to show</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Days</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Decides which rows of the register are one shopkeeper, and finds each one's shops and home.
Two rows of one name score 1 / (1 + metres / 500), less if their parishes, sestieri or trades differ, and nothing if both are plain houses. Rows that score 0.5 or more are one person. The Links output shows every pair, with its score and each factor.
To overrule a pair, set its verdict in the Links layer to 'same' or 'different', and run this again with that layer as your verdicts. Spelling variants, which proposes names that may be one, works the same way.
The score never links rows over 500 m apart or in different sestieri, so short journeys to work are partly its product. The column home_basis says whether a home is in the register or unknown.
With the population 'city', the heads of all other tenant households are added, and with 'everyone' their invented families, servants and apprentices.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Decisions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Decisions to record</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Detours from (hour)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Detours until (hour)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Difference in footfall</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Differences</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Different</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Directives</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Distance that halves a link (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Distance, parish and district do not count against two rows whose surname is rare.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Distance, range and time budget</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>District</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Does every step at once: from a register and streets to a day on the map.
Choose a data folder, or layers. A layer takes the place of the folder's file. If you name no folder, it uses the one loaded in the project, or else the data fetched by Download data or, failing that, a synthetic sample city.
The run appears on the map, and the Venice Sim panel plays it. A temporary run file is kept only if you save the project or export the run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Done</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Doors open onto</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Double-click one to go to the person</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Download data</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Download the real data</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Download the real data…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Downloading…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draft</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draft a story</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draft a story from a description…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drafting the story…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drag a rectangle on the map. Or click each corner, and right-click to finish.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drag across some hours, or click a block.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draw a closure</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draw an area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draw another</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draw them in a temporary scratch layer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draw unknown homes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drawn by the seed. The rest keep the rule mind.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drawn by you. Double-click to rename it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draws a line along the middle of the water between the islands, or takes your own lines, and finds where a street or a door meets the water.
If the network is a layer from OpenStreetMap, its rivers and canals serve as those lines.
A run with boats does this by itself. Use this step to look at the result, or to edit it: delete a modern canal, draw one that has been filled in, and give the lines to the run as your own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draws part of a day as an animated GIF, or as numbered PNG frames for a video editor.
If the run is on the map, the frames show all the layers that are ticked there.
Each frame carries the time, legend, scale and data credit. The GIF plays ten frames a second.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each agent keeps its times up to this much early or late, so the city does not move in pulses.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each group gets its share.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Edited copies of files in the plugin's data/assumptions folder: trades, archetypes and so on.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Either sex</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Elsewhere</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Encoding of tables not in Unicode</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Estimate</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Estimating the cost…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Everything that Venice Sim needs is here.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Evidence</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Experiment with any settings…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Explore register</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Explore the register…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export animation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export atlas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export trajectories</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export web player</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Extra tokens for reasoning</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Extract places</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor for a related trade</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor for an unrelated trade</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor for another district</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor for another parish</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fate of each row</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferries</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferries from (hour)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferries may be taken</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferries until (hour)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferry crossings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferry fare (coins)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferry landings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ferry speed (m/s)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fetch the files now?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fetches the register, streets, parishes, churches and squares, islands, a street dictionary, and the uses of buildings in 1808, against which a run is validated. Each file is checked to be the very one that is expected, and those already here are kept. QGIS's proxy settings apply.
Leave the folder empty, and Run pipeline will find the data by itself.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Files are known by a word in their names, such as register and street. If left empty, it is the folder that is loaded in the project.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fill households to (people)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find a trade, such as baker</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find which assumptions matter…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finds the places that people may visit: taverns, churches, shops, posts and so on. It adds the city's main landmarks, and your list of churches and squares.
Each place gets a kind, opening hours and an access: public, private, members, vacant, or not a place. The column why gives the reason. People visit only the public ones, and those of their own community. You can edit all of this in the output.
With the method of the published study, every place is public, and the list of churches and squares is not used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finds which assumptions carry a result. It moves every number of the assumptions over a stated range, first file by file and then in ever smaller groups, and ranks them by how much they change the outcome that you choose.
It takes about 300 runs, so take a sample of a large city. It needs the Python package SALib.
To see all the numbers with their keys and values, or to get a table of ranges that you can edit, tick Only list the numbers.
Choose a folder that you keep. Runs already in it are not done again, so you can resume.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>First day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>First day (1740-06-01)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>First rows, as read</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>First values</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Flows between parishes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Folder</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Folder of texts for grounding, which the model is shown (by default, the data's)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Folder of your own assumptions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Footfall</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Footfall, flows and visits as layers; a test against simpler models.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For a register with no coordinates: points or buildings with a street and a number, such as OpenStreetMap's or a located register, or else streets with names.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For a scenario that names parishes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For choices and thoughts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For columns that the pickers do not list, as under a title. Write them as tenant=Who; x=East.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For kepler.gl</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For model-written personas: the built-in archetypes ('rules'), or the model's own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For the maps: Directory of 1832; streets of 1875.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For the relevance of memories. If it is empty, or the server has none, words are compared.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For the title. If it is empty, the file's name is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Frames</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Free</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From (08:00, sunset)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From Extract places.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From Generate personas.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From Resolve merchants, or edited personas.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From a file…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From the end of one visit to setting out on the next.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Function, in the register's words</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Furthest detour (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Furthest door from a street (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GIFs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Generate personas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Generated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gives a line for each person and day, and a line for each trip. Both follow the streets exactly. With up to eight people, each has a colour of their own.
It also gives timed points with trajectory_id and t, for Trajectools and MovingPandas, and a CSV for kepler.gl. Straight lines between the points cut corners, so more seconds between them give shorter tracks.
Skip any output that you do not need. A run of a whole city may have too many points, but its lines can still be made.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gives each merchant an archetype, a personality and a daily routine. All three are invented: none comes from the register. Rules make them, offline, unless you ask for a language model.
The trade sets the hours, and the archetype moves them. A routine is text that you can edit:
05:00-08:00 HOME; 08:00-18:00 SHOP; 18:00-22:00 HOME; 09:00-10:00 VISIT to church on sun
Cells that are already filled in are kept. To give someone a new archetype, type it, clear the personality and the routine, and run this on the edited layer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Go to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Graph</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Greatest speed when late (m/s)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Greyscale</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Grounding</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Has a language model turn your description into a story: its roles, and its milestones, which are the steps that they take. The draft is checked for unknown places and for steps that can never be reached, and is tried out. The model is asked to mend any faults.
The result is an ordinary scenario, which you can edit and run with no model. The description is sent to the server, with the names of trades and places.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Home's rent</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Home: {place}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Hour by hour</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Hours</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>House number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Household</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Household's number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Houses and shops</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How far from the shop a drawn home may lie.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How many days to simulate.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How many pairs of runs Compare makes. More tell a change from chance better</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How often an agent at rest considers one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How often each effect is tried, with another seed. To publish, take 10 or more.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How people talk and choose</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How people talk and choose…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Identity rule</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ids of agents or of their rows, separated by semicolons.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If a run's people, multiplied by its days, come to more than this, the page shows a sample of whole households, and says so.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If it has rents: francs a year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If left empty, a column with one of the names in addresses.toml is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If left empty, the column named {names} is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If there are more, so many are drawn by the seed, which makes a very large run quicker.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If there are no more numbers than this, each is moved singly.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>If you choose a layer, its points are used, and not the places named above.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In English or in the register's words, such as baker, forner.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In placing addresses. Each point so placed is marked in placed_by.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In prompts and replies; then the rules take over.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In social life. Off, no news passes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In the city's smallest coin.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In the street</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In {layer}, the verdict on {first} and {second} is '{verdict}'.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In {room}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In: {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Include register rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Include the backdrop, if any</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Inferred</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Inner voice</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Inner voice…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Interview</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Invented person</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Is read as</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Islands</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Islands, between which the waterways run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Islands: doors keep to theirs, and boats go between them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It can be read. Rules and events: {count}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It does not change the result.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its name in the scenario, or in the run's table items.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its new state, such as cold</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its number on the page. The folder's maps.gpkg holds them all.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its streets are closed. Click Compare for the difference map, or Run to watch.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its tenant is</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its tenant is not among this run's population.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its tenant takes no part in this run, and has the id {id}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Join gaps in the streets</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Join streets that cross</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Journal column, 85 mm</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Journal page, 175 mm</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep the key in QGIS as the password of a Basic authentication, and choose that here. With none, the environment variable OPENAI_API_KEY is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep the run files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keeps a run as a GeoPackage and, if you wish, as a QGIS project that opens ready to play and as a map.
The GeoPackage and the project animate in any QGIS, with or without this plugin. Keep the two in one folder. The map carries its legend, scale and data credit.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keeps ferries to crossings. Raise it to allow rides along the canals; 0 shuts all ferries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kept as {file}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kept beside the project: {names}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kind of point</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Knowers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Knowers through time</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Known trades only</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Land</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Land (optional)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Landlord</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Language minds only for</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Language model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Language models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Largest share of slack spent at a place</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Last day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Learnt by {so_far:,} so far, and by {knowers:,} in the end.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Least slack for a detour (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Leave it off if some pass over others. A street is never joined to a ferry that it crosses.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Leave out shopkeepers whose trade is not recorded.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Let something happen to a place now, and see in a new run what follows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lets the personas live out their days on the streets, and writes the run as a GeoPackage.
Each follows a routine, takes the quickest way, and now and then makes a detour to a tavern, a church or a square. The same inputs and seed always give the same run.
The run appears on the map, and the Venice Sim panel plays it. A temporary run file is kept only if you save the project or export the run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Letter, landscape</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lines for boats to follow, in place of those derived from the land.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lines from bank to bank, perhaps with a name and a source. Each end joins the nearest street.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lines whose Type is 'ferry', or a word for it in wording.toml, are ferries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Link rare names at any distance</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Links</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>List occupations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>List people and rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lists the register's unknown occupations, commonest first, with suggestions.
Open the table in a spreadsheet. For each occupation, say which known one it means, or give its work (shop, elsewhere, home or none) and an English name. Save the table as occupations.csv in your assumptions folder. Listing again keeps what you have filled in.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Living at the shop</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Load Venice</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Loaded. Now click Run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lodgers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lodgers born</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lodgers' names, as a list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lodgers' occupations, as a list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lodgers' surnames, if they have a list of their own</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lodgers' years of birth, as a list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Log</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Longest ferry ride (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Longest link invented between pieces (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Longitude, latitude</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Made a detour to {place}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Made by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Make a data folder from your own register and streets</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Make this run again, with your corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Makes a social run again, with one new thing at one moment. Until that moment the two runs are the same.
If you name a person, the text is an inner voice: a thought that is put into their head. If you name only a place, the text says what has happened there, such as 'The bakery is on fire'. People learn of that by seeing it, or by being told.
The new run keeps the settings of the old. If a language model chose for its people, tick 'Ask the server' to put new questions to the server named here. Otherwise the built-in rules answer them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map how often each street is walked, and how often each place is visited</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map how the highlighted run differs from another</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map what the chosen scenario changes or, with none, what your corrections do</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Maps and exports</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Maps where each person learnt a piece of news, with an arrow from the spot where their informant had learnt it, and charts how many knew it at each time. The column chain lists everyone through whom it reached them.
With the Temporal Controller on, the map fills in as the news spreads. The chart is saved as PNG, PDF or SVG, by the ending of its name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Maps which streets are walked more or less often a day than in the baseline, and gives the difference in the main figures. The two runs must be of one city.
With one run on each side, any difference may be chance. To tell, use Run experiment.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Matching rows not in: {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Means</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Measure coordination</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Measures how people depend on each other in a social run: who is with whom, who waits for whom, who follows whom, and who invites or asks whom. The report charts the four, and lists the milestones.
If the scenario has an episode, it covers that and its cast. Otherwise it covers the whole run, and the twelve people who talk most.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Memories</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Memories used, with relevance by {method}:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Memories used:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Memory</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mends a layer of streets and ferries, and reports whether every street can be reached.
If the lines have OpenStreetMap's tags, those say what is a street or a ferry, by the assumptions file street_tags.csv. Rails, rivers, walls and lines that are drawn twice are listed as left out.
Lines join only where they share a vertex. A ferry can be boarded only where it shares one with a street: those points are the landings.
In a network that is in pieces, a line that ends just short of another is drawn on to it. The Repairs output has a point for each change.
A component is a set of streets between which one can walk or take an allowed ferry. If there are several, all but the largest are outlined as Islands. Join them with a bridge or a ferry, or accept that their people stay where they are.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Merchants</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Merge spellings of names</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Method</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Methods paragraph</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Methods report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Methods report…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mind</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Minutes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Minutes by street</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Minutes that they stay</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mirror</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model for embeddings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model for personas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Moorings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>More</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>More settings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most calls</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most detours a day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most groups in a round</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most people, times days</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most tokens</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Multiplies the score of rows in two districts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Multiplies the score of rows in two parishes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Multiplies the score of two shops of different trades in one category.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Multiplies the score of two shops whose trades are in different categories.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>My crossing {number}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name, trade, parish or activity</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Names</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Names and trades from the register will be sent to the model's server. Go on?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Names of canals</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Names sharing a rare surname</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Namesakes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Network</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Network…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New city…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>News</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>News…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No backdrop</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No data folder is named, so the one loaded in the project is used: {folder}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No data is loaded yet.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No place matches, and the run knows no row of that id.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No run is shown, and no comparison. Make one, or tick one in the Layers panel.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No run is shown. Click Run under Set up, or tick or open one under Runs.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No sample</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No setting or scenario is given, so this is varied: {line}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No tenant</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nobody can stay there</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nobody is chosen. Select people under People; Ctrl-click adds more.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nobody sets out from this hour on. It may be past midnight, though most routines end at 22:00.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nobody who works here takes part in this run, so it records no purchase.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None of the ticked layers lies in this part of the map. Zoom to one of them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not a person</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not in</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Note</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing happens in this run that a story would tell.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing has run yet.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing in the list fits '{typed}'.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing is asked or written.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing is selected in the active layer. Click the register, or a layer of people or shops, in the Layers panel, and select some of its features on the map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing on the map would move. Tick the layer People in the Layers panel.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Observations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Observations in one square are not taken to be independent.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Occupation or use</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Occupations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off, an episode's milestones wait for nobody.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off, corrections and verdicts are set aside.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off, nobody draws conclusions, or makes a friend to call on.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off, nobody forms intentions, or makes room for a gathering.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off, nothing seen or heard is kept, passed on or acted on.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off, someone who is blocked only waits.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>On days (mon-fri, feast)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One morning a baker sends his boy for flour. When it comes they bake, and a neighbour calls for bread.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only estimate the cost</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only for the selected features</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only homes in this area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only if GitHub is out of reach: the address of a server with the same paths.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only if the register has no coordinates</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only list the numbers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only list the server's models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only new questions go to the server.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these districts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these files or keys</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these parishes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these people</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these purposes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these roles</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only these trades</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only this name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only this news</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only this sex</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only those whose rows or dots are selected in the active layer</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open a run or a comparison</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open a scenario</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open a scenario file…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open the whole report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Options offered</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Or a canal, by its name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Or points</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Or review the doubtful links and spellings, the likeliest mistake first:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Outcome</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Over {seeds} seeds. A change in bold is more than chance.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Owner</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Owner's name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Owners</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parish</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parishes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parishes (optional)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Passengers at each crossing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People in magenta have learnt '{item}'. Pick another item under Story &gt; News.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People meet, talk, remember and plan. A scenario with news or an episode turns it on.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People to choose from</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Person</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Person (agent_id)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Personal clock error (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Personality</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Personas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Personas by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pick the home on the map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pick the model for personas…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pick the model…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pieces that are still apart are joined once, across their narrowest gap.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Place</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Place addresses</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Placed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Placed register</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Places</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Places known</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Places of each kind open to detours</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plan</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Planning</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Play or pause</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plays</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Points, or a table with longitude and latitude; with a name, and a type of 'church' or 'square'.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Points, such as the register's. Each that stands by the water gets a water door.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Polygons or lines with a column name, after which the waterways are called.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Polygons with a name, which fill in missing parishes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Prepare network</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Prepare waterways</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Previous</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Print layout</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Print map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Private and hired boats, and cargo. They need water, and a population with boatmen.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Processes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Profile</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Prompts and answers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Property</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Purpose</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put a georeferenced historical map under all runs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put a thought into this person's head now, and see in a new run what follows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put an unknown home in a dwelling drawn near the shop, instead of at the shop.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put new questions to the server under Set up; it may charge for them</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put the comparison on the map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put the question to this person. The run is not changed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put the run on the map, ready to play</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Puts a point at each person's home, with their trips, the distance that they walk, how far from home they get, and their hours by activity, over the whole run.
Where the column lives_at_shop says unknown, the register gives no home, and the one shown is a guess. Leave those people out of any figure on journeys to work.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Puts a question to one person of a social run, at one moment, and shows the memories on which the answer draws. The run is not changed.
The built-in rules answer by quoting those memories. If you choose a language model as the mind, it words the answer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Puts a register that has no coordinates on the map, by the street and house number of each row. Give it addresses that are located already, or streets with names, or both. Nothing is looked up online.
The column placed_by says how exact each point is, and placed_at which address it rests on. A row that cannot be placed stays in the output, with no point and the reason in not_placed.
Near spellings are only proposed. Save Street spellings as street_names.csv in your assumptions folder. In its column street, write yes to confirm a proposal, or the right street's name, or no. Then run this again.
Run pipeline does this step by itself.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Puts one short question to each language model that the settings use, and shows the answer, or says whether the address, the key or the name of the model is at fault. It also lists the server's models.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS cannot open {path}. If the path has a | in it, or a % before two digits, rename the file or its folder. Otherwise, check that the file is still there.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS cannot read {name} as a picture. Choose a GeoTIFF, or a map with a world file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS cannot read {path}. Check that the file is whole.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS could not draw it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS project</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS {qgis}, with Python {python}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS's authentication store gave no key. Enter its master password when asked, and choose a Basic authentication whose password is the key.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Question</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Radius for drawn homes (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raise it for a slow model on your own computer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank in the run, against a gravity model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank in the run, against betweenness</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranked bridges</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranked landings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranked moorings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read as</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read or edit its text…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading the register…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reads the data as Run pipeline does, with your corrections, and stops before the simulation.
It gives everyone of the population at their home, and each row of the register with what became of it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>References</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>References as BibTeX</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reflection</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Register</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Relation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Relation to the head of the household</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Relations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remove</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remove a crossing that you drew</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rename</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rent</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rents are in</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Repairs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Repeat run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rerun</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rerun reads the register again. Load this run's data under Set up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Resolve merchants</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rest between detours (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Revised at {time}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Role</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rounds</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Routes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Routes by person and day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Routes by trip</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Routine</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row {id}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows not placed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows scoring this or more are one person.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows, and what became of them</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rule</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run experiment</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run file</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run pipeline</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run the branch</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run to compare with it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run's name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Runs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Runs many seeds for each combination of the settings that you vary, and gives means with intervals, a map of differences, and a ranking of which settings matter.
Write a setting on each line, with its values: "ferry_limit_m = 550, 0" or "scenario = none, news". The first value of the first line is the baseline.
A number of the assumptions goes by its file and key: "detours.urge.FREE_TIME = 0.25, 0.1". Screen assumptions can list them all.
If you write none, the chosen scenario is compared with no scenario. If there is no scenario either, the city with its ferries is compared with the city without.
Choose a folder that you keep. Runs already in it are not done again, so you can resume.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Safety margin (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Same person</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sample of</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save map…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save run as GeoPackage…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save the corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save the map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save the run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save the scenario</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Saves all the layers that are ticked in the project as a map with a title, a legend, a scale and credits. A run or a comparison must be among them.
The ending of the file's name chooses PDF, SVG or PNG.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Scenario</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Scenarios</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Score that joins two rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Score the proposed variants of a name as one name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Screen assumptions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seconds between points on the move</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seconds from the run's start</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seeds</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seeds for Compare</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Selected features</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Server</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set up</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Settings for reading</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Settings or numbers to vary</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Settings that city.toml may not change</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sex</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of people at an event</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of walks to work begun late</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share with a language mind</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shop's owner</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shop's rent</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shops</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shortens visits when time is tight.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shown</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shows how a run's minds speak and choose: the variety and length of their thoughts, devout and poetic wording by archetype, and how choices differ by archetype and by an option's position in the prompt.
The rule mind is shown beside the language model, where the run has both.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shows what can be reached from some places within so many minutes, along the run's own streets and at its walking pace.
Name the places, or choose a layer of points. Only time counts here: a ferry's fare does not, and no closure or curfew applies.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shows what the register says before anything is simulated: its commonest owners and trades, its namesakes, the share of merchants who live at their shop, and maps of its economic, social and institutional uses.
The report is one web page of charts and maps. The full tables and the maps' layers come with it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shows what the simulation adds to two simpler models: betweenness, which knows only the streets, and a gravity model, which also knows the homes and places. It maps where the run parts from them.
Give observations to score all three: points or lines with counts of passers-by, or points of a kind. A run of Venice is also set against the shops of 1808 and the guilds' counts of 1773.
The folder gets the tables, and a page that says what they show.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shows who knows whom in a social run, as lines between homes and as GraphML for Gephi and the like.
With the Temporal Controller on, each line appears when the two first talk.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulate</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulate a random sample of this many people; 0 takes all.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated minutes a second</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulated seconds a frame</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulates a run again from its own file: its people, streets, places and settings, and the recorded answers of any language model. It needs no data, server or key, and gives the same tables.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulating the branch…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulating {count} runs: with and without, for each of {seeds} seeds. It may take minutes…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simulating…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Size</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Social life</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Someone late walks faster, up to this.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Source</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sources</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Speed with a load (m/s)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spelling variants</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spouse</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spouse born</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spouse's name, where a row is a household</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spouse's year of birth</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spread (%)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spread of news</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stands for</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Start from</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step by step</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stop following</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Story</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stratify the sample by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Street spellings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Street, if it has a column of its own</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Streets</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Streets and ferries</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as 'porter, boatman', or 'not merchant'.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as 1832-05-01</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as EPSG:32633. If empty, degrees are taken as WGS 84, and metres are tried on the streets.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as boats, detours.urge. If it is empty, all numbers are screened.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as merchant, porter.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as shop. The points of this kind are set against the layer's other points.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as windows-1250 or mac-roman.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Summary</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sundays, feasts, mass, markets, supplies and evenings out. Off, every day is the routine alone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Synthetic</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Table of totals to fit the sample to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tables and runs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Take the register's rows by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Takes only the rows of this year, if the register has several. Ages are reckoned in it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Takes the merchants of one method, whatever the method for places and routes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Temperature</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Temperature for personas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tenant</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tenant's given name, if it has a column of its own</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tenant's name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tenant's surname, if it has a column of its own</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test connection</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Text</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Texts for grounding</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>That correction is undone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The 'uncertain' ones, with a count of the rest, or 'all'. People do the same either way.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Layers panel has the legends. The people come back when you press play.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The address of any OpenAI-compatible server.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The animation would have {count} frames, and may have from 1 to {most}. Make it end after it starts, shorten it, or take longer steps.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The area's layer holds no polygon. Draw one and save the edits, or choose none.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cap for each agent and calendar day.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The city's customs, such as feast days, still apply on top of it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The column agent_id of a run's layer Homes has each person's id.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The comparison is saved, but not shown. {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The data folder loaded in the project is not used, as your layers do not fit it: {folder}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The day's visits. Choose a place here, or click one on the map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The dialog is as you left it. Runs in its folder are not done again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The district of each person's home.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The dots appear when you zoom in, or untick the layer Crowds.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The downloaded data if there is any, or else the sample city. The arrow has more choices.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The earliest hour for setting out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The economic city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The experiment's page</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The finished runs are kept. To resume, run it again with the folder {folder}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The first moves whole files, and each later one divides what mattered most.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The folder with the register and the streets</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The home of {row_id} is at {value}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The image {path} cannot be written. End its name with .png, and check the disk.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The inner voice was {meaning}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The institutional city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The language model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The minutes are not numbers. Write them like 5, 10, 15.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The most places of one kind offered at once.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The nearest church</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The nearest square</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The nearest street of their own 'island', where land is given, or the 'nearest' of all.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The nearest tavern or coffee house</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The page will contain rows of the register, which you may have no licence to republish. Untick 'Include register rows' to leave them out.
Writes one web page that plays the run, for someone who has no QGIS. It opens with a double click, needs no internet, and works on a phone. They can follow anyone, with their route, thoughts, day and evidence.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The parish of each person's home.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The people come back when you press play.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The person passes the voice's words on</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The project's Venice Sim settings cannot be read, so the defaults are shown.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The project's corrections cannot be read. Open a backup of it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The ranges.csv of an earlier screening, as you edited it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The register's median, in the unit of its rents.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The row becomes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run ends with day {day}. Choose an earlier day.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run has no agent {ids}. Copy the ids from its agent_id column.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run holds no row of this person's. Source rows: {ids}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run is saved as {path}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run is saved, but not shown. {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run knows no other row of this name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run starts at midnight on this date (YYYY-MM-DD).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run's People layer was removed, so the run is closed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run's {table} table</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The same inputs, settings and seed always give the same result.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The sample city, which is synthetic. For real data, use the arrow above.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The scenario's areas are not shown. {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The screening's page</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The server lists no models.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The social city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The state closes the place</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The tenant of {row_id} is not a person.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The time that must remain before the next obligation.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The trade of {row_id} is {value}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The usual pace.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The validation's page</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The voice says</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The wait at a landing before each ride; an assumption.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The web page plays the run in any browser, and holds its register rows. The animation is a GIF from this moment on.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {thing} is {state}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their centre lines</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their names serve for the streets that the addresses lack.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their names, separated by commas. The panel and the command line fill it in for you.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their names, separated by semicolons.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their occupations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their shop or workplace</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Their surnames</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Then the rules take over.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are none yet. Follow someone, and open Person &gt; Correct.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no comparison {number}. Choose one from the log; the runs are kept.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no news in this run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no plan: planning is off in this run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no such pair among this run's people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is nothing to compare yet. Choose a scenario, draw a closure, or correct someone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is nothing to write. Name a GIF file, or a folder for the frames.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>They are large.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>They pass it on as news</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This needs a run, and a comparison is shown. Tick a run under Runs.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This person is invented. Only their routine can be corrected.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This person is invented. These are the rows of the head of their household.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This project is not a file, so its run cannot be kept beside it. Use Save run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This rule needs an area. Draw a rectangle on the map, or choose a layer of polygons.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This run has no cast. A scenario with roles, such as news or dinner, has one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This run is not saved. Saving the project keeps it too.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This run keeps them apart (score {score:.2f}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This run keeps them apart for their spelling (otherwise the score is {score:.2f}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This run takes them for one person (score {score:.2f}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This scenario sets: {settings}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Those kept waiting go and ask</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Those who came in the hour from {time}. Click another hour to see its visitors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Thought</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Thoughts by the model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tick it for a guild, a convent or an estate. It then takes no part.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tick it to show it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time left to spare after a detour.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Time shown on the map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Timeline</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Title (by default, from the layers)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To close this canal to boats, choose the rule 'close canals'.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To list them, set 'Decisions to record' to 'all' under More settings, and run again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To put this right:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To send them somewhere, pick a place under Go to.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To someone who pays the usual rent; twice as much at half the rent. An assumption.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Totals to fit the sample to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trade</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trade, home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trades</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Traffic by canal and hour</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Traffic on the water</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trajectories</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trajectory points</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Two rows of one name score 1 / (1 + metres / this).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type a name to see all its pairs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type a question below, and click Ask.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type the city's name, and the first day to be simulated.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo your last correction</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undone, from the next run on: {correction}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Untick one to run without it. Their positions are inferred: point at one for its source.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Until</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Up to 40 agent ids, separated by semicolons.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use my corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use my own layers instead</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use the answers of an earlier run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use the output of Generate personas.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use the sample city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Uses, comma-separated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Usual rent (as in the register)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Validate run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Validate run…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Values of agent_id, separated by semicolons.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Venice Sim can run. To add the rest:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Venice Sim: the run is not saved</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Venice Sim: your installation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Visits by place</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Visits in the whole run. Click a place to find it on the map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Visits on this day, by the run's people: {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>WKT, in a table with no geometry</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wait for a ferry (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wait for a reply (s)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waiting</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Walk that a coin is worth (min)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Walking speed (m/s)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Walking-time catchments</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Warning: {text}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Warnings ({count}) and notes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Warnings and notes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Warnings: {count:,}. Read them in the Log, under Set up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waterways</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Waterways (optional)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Web page</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Web page…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What happens</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What has happened</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What matters</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What the dots' colours show</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>When using an earlier run's answers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Where people may be given work: the output of Extract places. By default it is made afresh.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Where they go</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Where to make the folder “{name}”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wherever the words point</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Whether passages from the texts go into the prompts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who came to the workplace</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who does what, where, and in which order?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who told whom</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who waits for whom, who knows whom, and who told whom.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who writes personalities and routines.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Whole runs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Widest gap joined (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Width (pixels)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Width of the squares that are resampled (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With 0, one for each core, up to four.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With and without my corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With it, the run keeps the rows from which its people come.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Without them the page has no owner, address, rent or wording of a property. Names, trades, ids and positions remain.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Without them, a point takes the parish of the nearest home or place.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wording</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Words that the name must hold, such as a surname.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Work</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Workmates</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Workplace</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Write same or different.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Write the folder…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writes a PDF with a page for each chosen person: a map of the day's route and stops, the timetable, and the register rows that the person comes from.
If the run is on the map, the other layers that are ticked there lie under each route.
To change the pages' design, open the atlas from the Venice Sim panel instead.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writes a methods paragraph to paste into an article, and references for the software, the study that it follows, the data and the run, as text and as BibTeX.
Square brackets mark what only you can fill in. A name that ends in .bib gives the BibTeX alone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writes one web page for a referee. It describes the model with this run's settings, under the headings of the ODD protocol, which is the usual form for an agent-based model.
It lists the sources and the rows left out, shows charts and maps, and sets the run beside two simpler models. For Venice it also tests the claims of the published study. It ends with the limits, and with how to repeat the run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wrote {path}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>X or longitude of the home, where the row is the workplace</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>X or longitude, in a table with no geometry</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Y or latitude of the home, where the row is the workplace</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Y or latitude, in a table with no geometry</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year of the entry</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year of the register (0 for all)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year or date of birth</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>You ruled: different people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>You ruled: one person.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your corrections</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own assumptions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own ferry crossings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own ranges</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own title</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own waterways</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your verdicts on pairs of rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zoom to both rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zoom to this person's day</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zoom to this place</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a ferry, also for hire</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a language model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a sample of {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a scenario</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>aboard:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>aged {age}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>aged {age} (drawn)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>an earlier '{label}'</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>and</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>at home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>at home, with no shop</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>at the address of entry {row}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>at the dot</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>at work</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>because</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>because of no. {number}: {text}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>bought {goods} from</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>by the historian</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>charts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>corrected</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>day {number}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>decided by {mind}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>drawn: {rows}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>female or male, as recorded or as the name suggests.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>for cargo</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>for hire</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>for others or out of doors, with no shop</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>free</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>from the property's wording</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>from the word after the name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>going home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>going to work</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>guessed, where the register gives none</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>in no register. These facts are those of the household's head</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>in the property's wording</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>invented by the simulation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it was shown {sources}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>joined</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>known to be an earlier result</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>language models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>made a detour</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>min</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>min/s</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>night, at home</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no. {number}, importance {importance}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>none</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not recorded</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>one person</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>or</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>or visiting a place: pick or type one</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>recency {recency:.2f}, importance {importance:.2f}, relevance {relevance:.2f}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>rowed by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>screening assumptions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>selected features</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>simulated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>simulated, in a synthetic city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>stayed put</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the household's gondola</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the occupation is in no list, so no shop is assumed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the {room}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>they are not among those whom you chose</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>thought by a language model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>visitors: {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>what the invented register says</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>what the register says</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>what the rules make of it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>with {minutes} min to spare</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>your verdict</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{address} ({exactness})</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{author}, except the routine</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,.1f} people</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} conversations so far.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} conversations so far; the latest {shown} are shown.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} listed. Click to follow, twice to inspect.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} memories so far.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} memories so far; the latest {shown} are shown.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} chances of a detour this day; taken:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} numbers are listed in {file}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} of these chances are not listed: no place could then have tempted this person.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is another run on the map. Remove its layers first, or choose another name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{folder} already holds frames. Choose an empty folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{hours}, by assumption</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{hours}, every day, is spent:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{label} cannot be written ({problem}). Save it as a GeoPackage.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} has no agent_id or row id. Select in the register, or among people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{low} to {high}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{metres:,.0f} m apart.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{metres:,.0f} m apart; score {score:.2f} out of 1, where {threshold:g} is enough</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} at {address} will draft the roles and milestones, in up to four calls. It is sent your words, and the names of trades and places. To ask another, see Language model under Set up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} wrote this thought. It is not kept in the run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} has no coordinate system, so it is not georeferenced. Place it with the Georeferencer, or add it as a layer, set its CRS and choose that layer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} hears from {other}: {text}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is first to know: {text}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not in this run: {reason}. Any correction can be undone under Set up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not saved, and will be lost. Remove it?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is removed from the project.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is the backdrop. Maps credit it by its name, which you can change in the Layers panel.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} lies nowhere near the streets. Check its control points and its CRS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} puts off or refuses {other} ({about})</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} sees it: {text}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} will be in the next run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}'s inner voice, "{text}", was {meaning}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: {milestone}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: {milestone}, {outcome} ({cause})</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{number:,} of {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{problem}. Choose a layer for '{label}'.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{rent}, in the register's unit</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{role} (drawn)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{row_id} and {value} are different people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{row_id} and {value} are one person.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{row_id} has a routine of yours.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{setting}: {model}. Test the connection again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{sex}, a guess</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{sex}, by the name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{trades} in joined rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{travel:.0f} min away, {dwell:.0f} min there</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
