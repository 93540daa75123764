# A document for each domain, written for this project: a head, any number of entries, and a foot. In an entry, %word%,
# %n% and their kin stand for its own word and numbers. A second format of a domain follows a slash.

dbschema:
  file: schema.sql
  head: "-- Stock control\nDROP TABLE IF EXISTS `old_stock`;\n"
  entry: |
    CREATE TABLE `%word%_lots` (
      `id` int(11) NOT NULL AUTO_INCREMENT,
      `label` varchar(%nnn%) NOT NULL DEFAULT 'none' COMMENT 'as printed',
      `price` decimal(8,2) DEFAULT NULL,
      PRIMARY KEY (`id`),
      KEY `by_label` (`label`)
    ) ENGINE=InnoDB DEFAULT CHARSET=latin1;
  harmless:
    no backticks in tables: [['`(?!old_|;)', '']]
    lower-case keywords: [[NOT NULL, not null], [CREATE TABLE, create table], [DROP, drop]]
dns:
  file: example.zone
  head: |
    $ORIGIN example.org.
    $TTL 3600
    @ IN SOA ns1 admin ( 2024010101 ; serial
        7200 900 1209600 300 )
  entry: |
    %word% 600 IN MX %n% mail-%word%
      IN TXT "site=%nnn%; open"
  harmless:
    absolute names: [['^([a-z]+) 600', '\1.example.org. 600']]
    times in minutes: [[' 600 IN', ' IN 10m']]
docker:
  file: Dockerfile
  head: "# Build image\nFROM debian:12 AS build\n"
  entry: |
    COPY src/%word% /opt/%word%
    RUN make -C /opt/%word% JOBS=%n% && \
        echo "built %nnn%"
  foot: "CMD [\"serve\", \"--port\", \"80\"]\n"
  harmless:
    lines joined: [['\\\n +', '']]
    lower-case instructions: [[^RUN, run], [^COPY, copy], ['", "', '","']]
filesystem:
  file: tree.txt
  head: "# MODE SIZE PATH\n040000        - src\n"
  entry: "100644      %nnn% src/%word%.py\n"
  harmless:
    single spaces: [[' +', ' ']]
    tabs: [['(?<=\d) +', "\t"]]
graphviz:
  file: plant.dot
  head: "digraph plant {\n  // Flow of timber\n  rankdir=LR;\n  node [shape=box];\n  subgraph cluster_in { gate; }\n"
  entry: |2
      %word% [label="%Word% %nnn%", width=1.5];
      gate -> %word%:w [weight=%n%];
  foot: "}\n"
  harmless:
    quoted ids: [['-> (\w+)', '-> "\1"'], [shape=box, 'shape="box"']]
    attributes swapped: [['\[(label=".*"), (width=1.5)\];', '[\2 \1]']]
infra:
  file: main.tf
  head: "# Storage\nprovider \"aws\" {\n  region = var.region\n}\n"
  entry: |
    resource "aws_ebs_volume" "%word%" {
      size = %nnn%
      tags = { Name = "${var.site}-%word%", Tier = 2 }
      lifecycle {
        ignore_changes = [size, tags]
      }
    }
  harmless:
    attributes swapped: [['^(  size = .*\n)(  tags.*\n)', '\2\1']]
    lists on several lines: [['\[size, tags\]', "[\n  size,\n  tags,\n]"], ['^#', //]]
json:
  file: panels.json
  head: "{\n\"title\": \"Yard\",\n\"refresh\": {\"seconds\": 30},\n\"panels\": [\n"
  entry: '{"name": "%word%", "limit": %nnn%, "tags": ["a", "b"], "queries": [{"sum": "%word%_total"}]}'
  between: ",\n"
  foot: "\n]}\n"
  harmless:
    whole numbers as decimals: [['(\d),', '\1.0,']]
    keys swapped: [['("name": "\w+"), ("limit": \d+)', '\2, \1']]
json/yaml:
  file: services.yaml
  head: "# Services\nversion: 3\nservices:\n"
  entry: |2
      - name: %word% # the %word% line
        port: %nnnn%
        zones: [north, south]
  harmless:
    quoted strings: [['name: (\w+)', 'name: "\1"']]
    block lists: [[' \[north, south\]', "\n      - north\n      - south"]]
makefile:
  file: build.mk
  head: "# Build\nCC ?= gcc\nifdef DEBUG\nFLAGS += -O0\nendif\n.PHONY: all clean\n"
  entry: "%word%.o: %word%.c common.h\n\t$(CC) -DSIZE=%nnn% -c $< -o $@\n\n"
  harmless:
    long lines continued: [[' common.h', " \\\\\n    common.h"]]
    phony targets swapped: [[all clean, clean all], [' \?= ', '?=']]
malware:
  file: rules.yar
  head: "// Harmless examples\nimport \"pe\"\n"
  entry: |
    rule %Word%_Banner : demo {
      meta:
        score = %n%
      strings:
        $text = "%word% banner" ascii wide
        $bytes = { 4D 5A ?? 00 }
      condition:
        filesize < %nnn%KB and all of them
    }
  harmless:
    modifiers swapped: [[ascii wide, wide ascii]]
    bytes closed up: [['\{ 4D 5A \?\? 00 \}', '{4d5a??00}']]
python:
  file: yields.py
  head: "\"\"\"Yields.\"\"\"\nimport math\n"
  entry: |
    def %word%_yield(area, rate=%nnn%):
        # Round down for %word%.
        if area < 0:
            raise ValueError("no area")
        else:
            area += 1
        return math.floor(area * rate)
  harmless:
    single quotes: [['"no area"', "'no area'"]]
    more brackets: [['return (.*)', 'return (\1)'], ['    ', '  ']]
translation:
  file: fr.po
  head: "# French\nmsgid \"\"\nmsgstr \"\"\n\"Language: fr\\n\"\n\"Plural-Forms: nplurals=2; plural=n>1;\\n\"\n\n"
  entry: |+
    #: src/%word%.c:%n% src/main.c:7
    #, c-format
    msgid "%d %word% log"
    msgid_plural "%d %word% logs"
    msgstr[0] "%d grume de %nnn% cm"
    msgstr[1] "%d grumes"

  harmless:
    strings wrapped: [[' grume de', " grume \"\n\"de"]]
    a place to a line: [[' src/main', "\n#: src/main"]]

aviation:
  file: notams.txt
  head: "# Area bulletin\nIssued: 2025-03-01\n\n"
  entry: |+
    A%nnnn%/25 NOTAMN
    Q) EGTT/QMRLC/IV/NBO/A/000/999/5129N00028W005
    A) EGLL B) 2503%nn%0600 C) 2503%nn%1800
    E) TWY %WORD% CLSD FOR %nnn% M

  harmless:
    an item to a line: [[' ([BC]\))', '\n\1']]
    text rewrapped: [[' CLSD', '\nCLSD']]
circuit:
  file: filters.cir
  head: "* Filter bank\n.include Models.lib\n.param supply=1.8\nV1 vdd 0 DC 1.8\n"
  entry: |
    .subckt %word% in out
    R1 in out %nnn%k
    M1 out in 0 0 nmos W=%n%u
    + L=0.18u
    .ends
    X%word% a b %word%
  foot: ".control\ntran 1n 20n\n.endc\n.end\n"
  harmless:
    lines joined: [['\n\+', '']]
    other letter case: [[subckt, SUBCKT], [nmos, NMOS], [W=, 'w = ']]
crystal:
  file: salt.cif
  head: |
    # A made-up structure
    data_example
    _cell_length_a 5.2584(8)
    _chemical_formula_sum 'C6 H14'
    _publ_section_title
    ;
    A flexible ring
    ;
    loop_
    _atom_site_label
    _atom_site_fract_x
    _atom_site_fract_y
  entry: "C%n% 0.%nnn%(2) 0.%nnnn%(3)\n"
  harmless:
    double quotes: [["'", '"']]
    values on their own lines: [['^(_cell\S+) ', '\1\n'], ['\(2\) ', '(2)\n']]
mathlean:
  file: Bounds.lean
  head: "import Mathlib.Tactic\n-- Small bounds\nnamespace Bounds\n"
  entry: |
    @[simp] theorem %word%_le (a : Nat) (h : a < %n%) : a ≤ %nnnn% := by
      cases a with
        | zero => simp
        | succ b => omega
  foot: "end Bounds\n"
  harmless:
    deeper indentation: [['^( +)', '\1\1']]
    statement wrapped: [[' : a ≤', '\n    : a ≤'], ['simp\] ', 'simp]\n']]
molecule:
  file: set.sdf
  entry: |
    %word%
      example

      2  1  0  0  0  0  0  0  0  0999 V2000
        0.0000    0.%nnnn%    0.0000 C   0  0  0  0  0  0
        1.%nnnn%    0.0000    0.0000 O   0  0  0  0  0  0
      1  2  2  0  0  0
    M  END
    > <LOT>
    %nnn%

    > <STORE>
    cold

    $$$$
  harmless:
    properties swapped: [['(> <LOT>\n.*\n\n)(> <STORE>\n.*\n\n)', '\2\1']]
    fewer decimals: [[' 0\.0000', '   0.00'], ['> <', '>  <']]
protein:
  file: chain.pdb
  head: "HEADER    EXAMPLE PEPTIDE                         01-JAN-20   0XYZ\nSEQRES   1 A    2  GLY ALA\n"
  entry: |
    ATOM   %nnnn%  CA  GLY A%nnnn%      11.%nnn%   6.100  -4.%nnn%  1.00 20.50           C
  foot: "END\n"
  harmless:
    padded to 80 columns: [[' C$', ' C  ']]
    fewer decimals: [[' 6\.100', '   6.1'], [' 1\.00 ', '  1.0 ']]
quantum:
  file: rounds.qasm
  head: "OPENQASM 3.0;\n// Rotations\ninclude \"stdgates.inc\";\nconst int size = 4;\nqubit[4] q;\n"
  entry: |
    gate %word%(t) a, b {
      rz(t / %nnn%) a;
      cx a, b;
    }
    for int i in {0, 2} { %word%(0.5) q[i], q[i + 1]; }
  harmless:
    closed up: [[', ', ','], ['\n  ', ' ']]
    longer decimals and block comments: [['0\.5', '0.50'], ['// (.*)', '/* \1 */']]
robotics:
  file: arm.urdf
  head: "<?xml version=\"1.0\"?>\n<!-- An arm -->\n<robot name=\"arm\">\n"
  entry: |
    <link name="%word%"><inertial><mass value="0.%nnn%"/></inertial></link>
    <joint name="%word%_joint" type="revolute">
      <origin xyz="0 0.5 0.%nnn%"/>
      <child link="%word%"/>
    </joint>
  foot: "</robot>\n"
  harmless:
    attributes swapped: [['(name="\w+") (type="\w+")', '\2 \1']]
    longer decimals: [['"0 0.5 ', '"0.0 0.500 ']]
satellite:
  file: fleet.tle
  entry: |
    %WORD% 1
    1 2%nnnn%U 99068A   26045.22578913  .00000517  00000+0  11458-3 0  9999
    2 2%nnnn%  97.9644 %nnn%.5508 0001074 232.2326 197.5159 14.60989012391659
  harmless:
    names padded: [['([A-Z] 1)$', '\1          ']]
    blank lines between sets: [['^(2 .*)', '\1\n']]
starcatalog:
  file: stars.xml
  head: |
    <VOTABLE version="1.4" xmlns="http://www.ivoa.net/xml/VOTable/v1.3"><RESOURCE><TABLE name="bright">
    <FIELD name="Name" datatype="char"/>
    <FIELD name="Vmag" datatype="float"/>
    <DATA><TABLEDATA>
  entry: "<TR><TD>%Word%</TD><TD>4.%nnn%</TD></TR>\n"
  foot: "</TABLEDATA></DATA></TABLE></RESOURCE></VOTABLE>\n"
  harmless:
    a cell to a line: [['<TD>', '\n  <TD>']]
    longer decimals: [['(\d)</TD>', '\g<1>00</TD>']]
weather:
  file: reports.txt
  head: "# Reports\n"
  entry: |
    METAR EGLL %nn%1250Z 24012KT 9999 FEW030 14/08 Q%nnnn%
    TAF EGLL %nn%1100Z %nn%12/%nn%18 24010KT %nnnn% SCT030
      TEMPO %nn%14/%nn%16 RA
  harmless:
    forecasts on one line: [['\n +', ' ']]
    end marks: [['(Q\d+|RA)$', '\1=']]

audiosyn:
  file: bells.csd
  head: "<CsoundSynthesizer>\n<CsOptions>\n-odac\n</CsOptions>\n<CsInstruments>\n; Bells\nsr = 44100\n"
  entry: |
    instr %n%
      a%word% oscili 0.5, %nnn%, 1
      out a%word%
    endin
  foot: "</CsInstruments>\n<CsScore>\nf 1 0 4096 10 1\ni 1 0 2.5\n</CsScore>\n</CsoundSynthesizer>\n"
  harmless:
    closed up: [[', ', ','], ['^([fi]) 1', '\g<1>1']]
    longer decimals: [['\.5', '.50']]
fiction:
  file: story.txt
  entry: |+
    By evening the %word% by the gate had lost %nnn% leaves. "Who counts %word% leaves?" asked the ferryman, on day %n%.

  harmless:
    rewrapped: [[' had ', '\nhad ']]
    curled quotes: [['"(.*)"', '“\1”']]
fonteng:
  file: features.fea
  head: "# Kerning\nlanguagesystem latn dflt;\n"
  entry: |
    @%word% = [%word%.a %word%.b];
    feature kern {
      sub f %word% by f_%word%;
      pos @%word% period -%nnn%;
    } kern;
  harmless:
    long keywords: [['  sub ', '  substitute '], ['  pos ', '  position ']]
    one line: [['\n  ', ' '], ['\[', '[ ']]
latex:
  file: paper.tex
  head: "\\documentclass{article}\n% Draft 2\n\\begin{document}\n"
  entry: |+
    \section{On %word%}
    Stands of \emph{%word%} grow $%nnn%$ cm a year \cite{%word%2020}. We measured %n% of them.

  foot: "\\end{document}\n"
  harmless:
    a sentence to a line: [['\. We', '.\nWe']]
    indented and spaced: [['^Stands', '\n  Stands']]
latex/bib:
  file: refs.bib
  entry: |
    @article{%word%2020,
      title = {Growth of {%Word%}},
      pages = {%nnn%},
    }
  harmless:
    quotes for braces: [['\{(\d+)\}', '"\1"']]
    upper-case names: [[article, ARTICLE], [title, Title]]
musicsheet:
  file: tune.ly
  head: "\\version \"2.24.0\"\n% A round\n\\header { title = \"Round\" }\n"
  entry: |
    %word% = \relative c' { \tempo 4 = %nnn% c4\p( d4) <e g>2 | r2 fis8 g8 a4 | }
  foot: "\\addlyrics { la -- la }\n"
  harmless:
    lengths left out: [['d4', d], [g8, g]]
    a bar to a line: [['\| ', '|\n  ']]
obj3d:
  file: yard.obj
  head: "# Yard\nmtllib yard.mtl\n"
  entry: |
    g %word%
    v 0.5 %n% 0.%nnn%
    v 1.5 %n% 0.%nnn%
    v 1.5 0 0.%nnn%
    f %n% 2 3
  harmless:
    longer decimals: [['\.5 ', '.500 ']]
    aligned: [['^v ', 'v    ']]
obj3d/mtl:
  file: yard.mtl
  entry: "newmtl %word%\nKd 0.5 0.%nnn% 1\nillum 2\n"
  harmless:
    longer decimals: [[' 1$', ' 1.000']]
    properties swapped: [['(Kd.*\n)(illum.*\n)', '\2\1']]
screenplay:
  file: play.txt
  head: "# CHARACTERS:\n\n- KEEPER: of the light\n\n# DIALOGUE:\n\n"
  entry: |+
    KEEPER: (slowly) I have %nnn% planks of %word%, and no boat.

    (He counts the %word% again.)

  harmless:
    rewrapped: [[', and', ',\nand']]
    speech below its speaker: [['^KEEPER: ', 'KEEPER:\n']]
slides:
  file: talk.md
  head: "---\ntitle: \"Timber\"\n---\n\n"
  entry: |+
    ## About %word% [@(2,1)]

    - It grows %nnn% cm [@(2,4)]
    [IMAGE: %word%.png @(5,%n%)]

  harmless:
    stars for bullets: [['^- ', '* ']]
    underlined headings: [['^## (.*)', '\1\n---']]
subtitles:
  file: film.srt
  entry: |+
    %n%
    00:%nn%:01,%nnn% --> 00:%nn%:04,000
    <i>The %word% is %nnn% years old.</i>

  harmless:
    rewrapped: [[' is ', '\nis ']]
    points for commas: [[',(\d)', '.\1']]
vector:
  file: plan.svg
  head: "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"900\">\n<!-- Plan -->\n"
  entry: |
    <g id="%word%">
      <rect x="%nnn%" y="10.5" style="fill:#204060;stroke:none"/>
      <text x="%nnn%">Bed <tspan>%n%</tspan> of %word%</text>
    </g>
  foot: "</svg>\n"
  harmless:
    style reordered: [['(fill:#\d+);(stroke:none)', '\2; \1;']]
    end tags written out: [['"/>', '"></rect>'], ['10\.5', '10.50']]
weaving:
  file: twill.wif
  head: "; Twill\n[WIF]\nVersion=1.1\n[TIEUP]\n1=1,2\n[THREADING]\n"
  entry: "%n%=%nn%,%nnn%\n"
  harmless:
    spaced: [['=', ' = '], [',', ', ']]
    other letter case: [[THREADING, Threading], [Version, VERSION]]

accounting:
  file: books.ledger
  head: "; Yard accounts\naccount Assets:Bank\n\n"
  entry: |+
    2021/03/%nn% * %Word% Supply
        Expenses:Timber    $1,%nnn%.50
        Assets:Bank
        ; Receipt: %word%.pdf

  harmless:
    ISO dates: [['/', '-']]
    balance written out: [['\$(\S+)\n    Assets:Bank', '$\1\n    Assets:Bank  -\1 USD']]
calendar:
  file: yard.ics
  head: "BEGIN:VCALENDAR\nVERSION:2.0\n"
  entry: |
    BEGIN:VEVENT
    UID:%word%@example.org
    DTSTART;TZID=Europe/Paris:202403%nn%T090000
    SUMMARY:Fell %nnn% trees
    BEGIN:VALARM
    TRIGGER:-PT15M
    END:VALARM
    END:VEVENT
  foot: "END:VCALENDAR\n"
  harmless:
    folded: [[' trees', '\n  trees']]
    properties swapped: [['(UID.*\n)(DTSTART.*\n)', '\2\1']]
edifact:
  file: order.edi
  head: "UNA:+.? '\nUNH+1+ORDERS:D:96A:UN'\n"
  entry: "LIN+%n%++400%nnnn%:EN'\nIMD+F++:::%WORD%?'S BEST'\nQTY+21:%nnn%'\n"
  foot: "UNT+9+1'\n"
  harmless:
    one line: [['\n', '']]
    empty elements at the end: [[":EN'", ":EN++'"]]
emails:
  file: thread.eml
  entry: |
    From: %word%@example.org
    Subject: Re: order of %nnn% planks
    Message-ID: <%n%@example.org>

    The %word% planks ship on day %n%, weather allowing.

    > Any news of %word%?
  between: "------------------------------------------------------------\n\n"
  harmless:
    headers folded: [[' of (\d)', '\n of \1']]
    body rewrapped: [[', weather', ',\nweather']]
genealogy:
  file: family.ged
  head: "0 HEAD\n1 CHAR UTF-8\n"
  entry: |
    0 @I%word%@ INDI
    1 NAME %Word% /Stone/
    1 BIRT
    2 DATE 1 JAN %nnnn%
    1 FAMS @F%word%@
    0 @F%word%@ FAM
    1 WIFE @I%word%@
  foot: "0 TRLR\n"
  harmless:
    ids renamed: [['@I', '@P'], ['@F', '@G']]
    long lines continued: [['/Stone/', '/Sto\n2 CONC ne/']]
geodata:
  file: trees.geojson
  head: "{\"type\": \"FeatureCollection\", \"features\": [\n"
  entry: '{"type": "Feature", "properties": {"name": "%word%"}, "geometry": {"type": "Point", "coordinates": [0.%nnn%, 50.5]}}'
  between: ",\n"
  foot: "\n]}\n"
  harmless:
    longer decimals: [['50\.5', '50.500']]
    keys swapped: [['("type": "Point"), (.*\])', '\2, \1']]
geotrack:
  file: walk.gpx
  head: "<gpx xmlns=\"http://www.topografix.com/GPX/1/1\" version=\"1.1\">\n<trk><name>Walk</name><trkseg>\n"
  entry: "<trkpt lat=\"37.%nnnn%\" lon=\"-122.%nnn%\"><ele>78.4</ele></trkpt>\n"
  foot: "</trkseg></trk></gpx>\n"
  harmless:
    attributes swapped: [['(lat="\S+") (lon="[^"]+")', '\2 \1']]
    a prefix for the namespace: [['<(/?)', '<\1g:'], [xmlns, 'xmlns:g']]
hamradio:
  file: log.adi
  head: "Club log\n<ADIF_VER:5>3.1.4\n<EOH>\n"
  entry: "<CALL:6>W6%nnnn%<QSO_DATE:8>201701%nn%<BAND:3>80M<TX_PWR:3>%nnn%<EOR>\n"
  harmless:
    lower-case tags: [[CALL, call], [EOR, eor]]
    a field to a line: [['(?<=\w)<', '\n<']]
libcatalog:
  file: catalog.xml
  head: "<collection xmlns=\"http://www.loc.gov/MARC21/slim\">\n"
  entry: |
    <record>
      <leader>01910aam a2200433Ii 4500</leader>
      <controlfield tag="001">00%nnnn%</controlfield>
      <datafield tag="245" ind1="1" ind2=" "><subfield code="a">A book of %word%</subfield></datafield>
    </record>
  foot: "</collection>\n"
  harmless:
    a prefix for the namespace: [['<(/?)', '<\1marc:'], [xmlns, 'xmlns:marc']]
    single quotes and a declaration: [['"', "'"], ['\A', '<?xml version="1.0" encoding="UTF-8"?>\n']]
spreadsheet:
  file: budget.csv
  head: "Item,Note,Amount\n"
  entry: "%word%,\"dry, sawn\",%nnn%\n"
  harmless:
    columns swapped: [['^(\w+),(.*),(\w+)$', '\3,\2,\1']]
    semicolons and decimals: [[',(?! )', ';'], ['(\d)$', '\1.00']]
treebank:
  file: corpus.conllu
  entry: "# sent_id = s%n%\n# text = %word% grew\n1\t%word%\t%word%\tNOUN\tNN\tCase=Nom|Number=Sing\t2\tnsubj\t_\t_\n2\tgrew\tgrow\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
  harmless:
    features swapped: [['(Case=Nom)\|(Number=Sing)', '\2|\1']]
    comments closed up: [[' = ', '=']]

chess:
  file: games.pgn
  entry: |+
    [White "%Word%"]
    [Round "%n%"]

    1. e4 {%nnn% seconds} 1... e5 2. Nf3! (2. Bc4 Nf6) 2... Nc6 3. Bb5 a6 4. Bxc6 1-0

  harmless:
    no numbers for black: [['\d\.\.\. ', '']]
    longer notation: [['Nf3!', 'Ngf3 $1']]
earncall:
  file: call.txt
  entry: |
    Operator: The next question is on %word%.
    Finance Chief: Sales of %word% were $%nnn% million. That is up %n%%.
  harmless:
    speech below its speaker: [[': ', ':\n']]
    rewrapped: [[' were ', '\nwere ']]
foodmenu:
  file: menu.txt
  head: "=========\n  THE YARD\n=========\nDate: 1962-01-01\n\n--- MAINS ---\n"
  entry: "  %Word% Plate          $%nnn%.50  (V) [G]\n"
  harmless:
    dot leaders: [[' +\$', ' ...... $']]
    shorter prices: [['\.50', '.5']]
jobboard:
  file: jobs.txt
  head: "JOBS\n====\n\n"
  entry: |
    [JOB-%nnnn%] %Word% Surveyor
    Company: %Word% Works
    Salary: $%nnn%,000/year
    Skills: maps, sql
  between: "\n---\n\n"
  harmless:
    skills swapped: [['maps, sql', 'sql, maps']]
    per year: [['/year', ' per year']]
landmarks:
  file: sights.kml
  head: "<kml xmlns=\"http://www.opengis.net/kml/2.2\"><Document>\n<name>Sights</name>\n"
  entry: |
    <Placemark>
      <name>Old %word%</name>
      <description>Tall &amp; %nnn% years old</description>
      <Point><coordinates>2.%nnn%,48.5,0</coordinates></Point>
    </Placemark>
  foot: "</Document></kml>\n"
  harmless:
    CDATA: [['Tall &amp; (.*old)', '<![CDATA[Tall & \1]]>']]
    longer decimals: [['48\.5,0', '48.50,0.0']]
playlist:
  file: mix.xspf
  head: "<playlist version=\"1\" xmlns=\"http://xspf.org/ns/0/\"><trackList>\n"
  entry: |
    <track>
      <title>Song of %word%</title>
      <duration>%nnn%000</duration>
    </track>
  foot: "</trackList></playlist>\n"
  harmless:
    children swapped: [['(  <title>.*\n)(  <duration>.*\n)', '\2\1']]
    character references: [[Song, '&#83;ong']]
recipe:
  file: stew.txt
  head: "# STEW\n\n## INGREDIENTS\n\n"
  entry: "Ingredient %n%: %nnn% g %word% nuts\n\n"
  foot: "## STEPS\n\nStep 1: Bake at 180 C.\n\n## TIPS\n\nTip 1: Serve warm.\n"
  harmless:
    plain lists: [['^\w+ (\d+):', '\1.']]
    kilograms: [['(\d{3}) g', '0.\1 kg']]
transit:
  file: stop_times.txt
  head: "trip_id,arrival_time,stop_id,stop_sequence\n"
  entry: "7,4:%nn%:00,%word%,%n%\n"
  harmless:
    hours padded: [[',4:', ',04:']]
    quoted: [['([^,\n]+)', '"\1"']]

# The domains that only `diff` reads.
dotenv:
  file: .env
  head: "# Yard\nexport ROOT=/srv\n"
  entry: "%WORD%_URL=\"${ROOT}/%word%:%nnn%\"\n"
  harmless:
    no quotes: [['"', '']]
    blank lines: [['^([A-Z])', '\n\1']]
html:
  file: page.html
  head: "<!doctype html>\n<title>Yard</title>\n<ul lang=\"en\">\n"
  entry: |
    <li id="%word%" class="tree">The <b>%word%</b> is <a href="#%n%">%nnn% years</a> old</li>
  foot: "</ul>\n"
  harmless:
    attributes swapped: [['(id="\w+") (class="tree")', "class='tree' \\1"]]
    rewrapped: [[' is ', '\n  is '], [doctype, DOCTYPE]]
notebook:
  file: yields.ipynb
  head: "{\"nbformat\": 4, \"cells\": [\n"
  entry: |2-
     {"cell_type": "code", "metadata": {"tags": ["%word%"]},
      "outputs": [{"output_type": "stream", "text": ["%nnn%\n"]}],
      "source": ["%word% = %nnn%\n",
       "print(%word%)"]}
  between: ",\n"
  foot: "\n]}\n"
  harmless:
    source as one string: [['\["(.*)",\n +"(.*)"\]', '"\1\2"']]
    run again: [['"metadata"', '"execution_count": 7, "metadata"']]
toml:
  file: stock.toml
  head: "# Stock\n[yard]\nopen = true\n"
  entry: |
    [[trees]]
    name = "%word%"
    sizes = [%nnn%, 1.5]
  harmless:
    literal strings: [['"', "'"]]
    lists on several lines: [['\[(\d+), 1.5\]', '[\n  \1,\n  1.50,\n]']]
xml:
  file: stock.xml
  head: "<?xml version=\"1.0\"?>\n<!-- Stock -->\n<stock>\n"
  entry: |2
      <tree id="%word%" age="%n%">
        <height>%nnn%</height>
      </tree>
  foot: "</stock>\n"
  harmless:
    attributes swapped: [['(id="\w+") (age="\d+")', '\2 \1']]
    not indented: [['^ +', '']]
c:
  file: yields.c
  head: "#include <math.h>\n"
  entry: &c |
    int %word%_yield(int area) {
      // Round down for %word%.
      if (area < %n%) { fail("no area"); }
      return area * %nnn%;
    }
  harmless: &braces
    a statement to a line: [['\{ ', '{\n    '], [' \}', '\n  }']]
    closed up: [[' ([*<]) ', '\1']]
cpp: {file: yields.cpp, head: "namespace yard {\n", entry: *c, foot: "}\n", harmless: *braces}
csharp: {file: Yields.cs, head: "class Yields {\n", entry: *c, foot: "}\n", harmless: *braces}
java: {file: Yields.java, head: "class Yields {\n", entry: *c, foot: "}\n", harmless: *braces}
css:
  file: yard.css
  head: "/* Yard */\n"
  entry: ".%word% > a { margin: 0 %nnn%px; content: \"%word%\"; }\n"
  harmless:
    a declaration to a line: [['([{;]) ', '\1\n  ']]
    single quotes and no last semicolon: [['"', "'"], ['; \}', ' }']]
go:
  file: yields.go
  head: "package yard\n"
  entry: |
    func %word%Yield(area int) int {
      if area < %n% { panic("no area") }
      return area * %nnn%
    }
  harmless: *braces
javascript:
  file: yields.js
  head: "import { fail } from \"./fail.js\";\n"
  entry: &javascript |
    function %word%Yield(area) {
      // Round down for %word%.
      if (area < %n%) { fail("no area"); }
      return area * %nnn%;
    }
  harmless: &script
    single quotes: [['"', "'"]]
    no semicolons: [[';$', '']]
typescript: {file: yields.ts, head: "type Area = number;\n", entry: *javascript, harmless: *script}
tsx: {file: yields.tsx, head: "const title = <b>Yard</b>;\n", entry: *javascript, harmless: *script}
php:
  file: yields.php
  head: "<?php\n"
  entry: |
    function %word%_yield($area) {
      if ($area < %n%) { fail("no area"); }
      return $area * %nnn%;
    }
  harmless: *braces
ruby:
  file: yields.rb
  head: "require \"yard\"\n"
  entry: |
    def %word%_yield(area)
      raise "no area" if area < %n%
      area * %nnn%
    end
  harmless:
    deeper indentation: [['^  ', '    ']]
    closed up: [[' ([*<]) ', '\1']]
rust:
  file: yields.rs
  head: "use std::fmt;\n"
  entry: |
    fn %word%_yield(area: u32) -> u32 {
      if area < %n% { panic!("no area"); }
      area * %nnn%
    }
  harmless: *braces
shell:
  file: fell.sh
  head: "#!/bin/sh\nset -e\n"
  entry: |
    if [ -d "%word%" ]; then
      fell --age %nnn% "%word%" | tee log%n%
    fi
  harmless:
    then on its own line: [['; then', '\nthen']]
    long lines continued: [[' --age', ' \\\n    --age']]
