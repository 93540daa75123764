# Templates for Extended-GSM. The first step is the plain problem, and each later one is an added clause.
# In a step's formula, x is the answer so far, and a, b, c and d are the numbers of its sentence in their order.
# A third entry names what {last} in the question stands for.

# One more purchase.
- name: stationery
  question: How many dollars does Nadia spend in all?
  steps:
    - [Nadia buys 3 notebooks at $4 each and a ruler for $2., x + a * b + c]
    - [She buys 5 pens at $3 each., x + a * b]
    - [She picks up a stapler for $9., x + a]
    - [She takes 2 reams of paper at $7 each., x + a * b]
    - [She adds 4 folders at $2 each., x + a * b]
    - [A desk lamp costs her $23., x + a]
    - [She also gets 6 markers at $2 each., x + a * b]
- name: garden-centre
  question: What is his total bill in dollars?
  steps:
    - [At the garden centre Tomas takes 4 rose bushes at $8 each and a spade for $15., x + a * b + c]
    - [He loads 3 sacks of soil at $6 each., x + a * b]
    - [He finds a watering can for $11., x + a]
    - [He chooses 7 seed packets at $2 each., x + a * b]
    - [He needs 5 clay pots at $4 each., x + a * b]
    - [A hose costs him $26., x + a]
    - [He gets 2 pairs of gloves at $5 a pair., x + a * b]
- name: camping
  question: How many dollars does the trip cost the club?
  steps:
    - [A hiking club rents 2 tents at $25 each and pays $18 for a pitch., x + a * b + c]
    - [It buys 4 gas cans at $6 each., x + a * b]
    - [It pays $35 for fuel., x + a]
    - [It orders 9 packed lunches at $5 each., x + a * b]
    - [It gets 3 maps at $7 each., x + a * b]
    - [Parking costs it $12., x + a]
    - [It hires 2 canoes at $16 each., x + a * b]
- name: cafe
  question: How many dollars is the table's bill?
  steps:
    - [A table at a cafe orders 2 soups at $6 each and 3 teas at $2 each., x + a * b + c * d]
    - [They order 4 sandwiches at $7 each., x + a * b]
    - [They share a salad that costs $9., x + a]
    - [They ask for 3 slices of cake at $5 each., x + a * b]
    - [They have 2 juices at $4 each., x + a * b]
    - [They take a cheese board for $13., x + a]
    - [They finish with 7 coffees at $3 each., x + a * b]
- name: bicycle
  question: How many dollars does Priya pay the shop?
  steps:
    - [A bicycle shop charges Priya $20 an hour for 2 hours of work and $14 for a chain., x + a * b + c]
    - [It fits 2 tyres at $19 each., x + a * b]
    - [It replaces 4 brake pads at $3 each., x + a * b]
    - [It sells her a bell for $7., x + a]
    - [It puts in 9 spokes at $2 each., x + a * b]
    - [It mounts a saddle that costs $31., x + a]
    - [It adds 2 lights at $11 each., x + a * b]
- name: fair-change
  question: How many dollars does Omar have left?
  steps:
    - [Omar takes $150 to the fair and pays for 3 rides at $4 each., a - b * c]
    - [He buys 2 hot dogs at $5 each., x - a * b]
    - [He pays $8 to see the magic show., x - a]
    - [He plays 7 games at $2 each., x - a * b]
    - [He buys a hat for $17., x - a]
    - [He gets 3 lemonades at $3 each., x - a * b]
    - [He gives $6 to a juggler., x - a]
- name: classroom-budget
  question: How many dollars of the budget remain?
  steps:
    - [A teacher has a budget of $400 and buys 5 atlases at $12 each., a - b * c]
    - [She orders 8 calculators at $9 each., x - a * b]
    - [She spends $27 on a globe., x - a]
    - [She buys 6 paint sets at $7 each., x - a * b]
    - [She pays $45 for a rug., x - a]
    - [She gets 3 plants at $8 each., x - a * b]
    - [She buys 10 posters at $3 each., x - a * b]
- name: market-stall
  question: How many dollars does the stall take that day?
  steps:
    - [A market stall sells 6 jars of honey at $7 each and 4 candles at $3 each., x + a * b + c * d]
    - [It sells 9 bars of soap at $2 each., x + a * b]
    - [One customer buys a basket for $22., x + a]
    - [It sells 5 loaves at $4 each., x + a * b]
    - [It sells 3 cheeses at $11 each., x + a * b]
    - [A tourist buys a blanket for $38., x + a]
    - [It sells 8 boxes of eggs at $5 each., x + a * b]

# One more term, in other units.
- name: van
  question: How many kilograms does the load weigh?
  steps:
    - [A van is loaded with 4 crates of 15 kg each and a barrel of 32 kg., x + a * b + c]
    - [In go 3 sacks of 25 kg each., x + a * b]
    - [A generator of 48 kg is added., x + a]
    - [The driver adds 6 boxes of 7 kg each., x + a * b]
    - [He fits in 2 ladders of 9 kg each., x + a * b]
    - [A toolbox of 13 kg goes on top., x + a]
    - [Last come 5 buckets of 4 kg each., x + a * b]
- name: practice
  question: For how many minutes does Lena practise?
  steps:
    - [Lena plays 3 scales for 4 minutes each and warms down for 5 minutes., x + a * b + c]
    - [She works on 2 studies for 15 minutes each., x + a * b]
    - [She sight-reads for 11 minutes., x + a]
    - [She repeats a hard passage 8 times for 2 minutes each time., x + a * b]
    - [She plays 3 folk tunes for 6 minutes each., x + a * b]
    - [She improvises for 14 minutes., x + a]
    - [She runs through a sonata 2 times for 13 minutes each time., x + a * b]
- name: road-trip
  question: How many kilometres does the lorry cover?
  steps:
    - [A lorry drives for 2 hours at 60 km an hour and then 15 km to a depot., x + a * b + c]
    - [It goes on for 3 hours at 70 km an hour., x + a * b]
    - [A detour adds 24 km., x + a]
    - [It climbs for 2 hours at 35 km an hour., x + a * b]
    - [It crosses a bridge that is 6 km long., x + a]
    - [It drives for 4 hours at 80 km an hour., x + a * b]
    - [It ends with 9 km through a town., x + a]
- name: theatre
  question: How many seats does the theatre have?
  steps:
    - [A theatre has 8 rows of 12 seats at the front and 6 seats in the aisle., x + a * b + c]
    - [At the back are 5 rows of 14 seats., x + a * b]
    - [It has 4 boxes with 3 seats each., x + a * b]
    - [The balcony has 45 seats., x + a]
    - [Along the walls are 2 benches with 9 seats each., x + a * b]
    - [The gallery has 3 rows of 11 seats., x + a * b]
    - [By the door are 7 folding seats., x + a]
- name: bakery-flour
  question: How many cups of flour does the baker use?
  steps:
    - [A baker makes 5 loaves with 3 cups of flour each and dusts the bench with 1 cup., x + a * b + c]
    - [She bakes 4 pies with 2 cups each., x + a * b]
    - [A tray of scones takes 6 cups., x + a]
    - [She makes 3 cakes with 4 cups each., x + a * b]
    - [She rolls 7 pizzas with 2 cups each., x + a * b]
    - [A batch of crackers takes 5 cups., x + a]
    - [She shapes 2 plaits with 9 cups each., x + a * b]
- name: quiz
  question: What is the team's final score?
  steps:
    - [In a quiz a team answers 7 history questions for 5 points each and wins a bonus of 10 points., x + a * b + c]
    - [It answers 4 music questions for 3 points each., x + a * b]
    - [It loses 6 points for shouting., x - a]
    - [It names 8 flags for 2 points each., x + a * b]
    - [It makes 3 wrong guesses and loses 3 points for each., x - a * b]
    - [It solves a riddle for 25 points., x + a]
    - [It spells 5 words for 4 points each., x + a * b]
- name: bus
  question: How many passengers are on the bus now?
  steps:
    - [A bus leaves with 18 passengers and picks up 7 at the library., a + b]
    - [At the station 12 get on and 4 get off., x + a - b]
    - [At the market 9 get off., x - a]
    - [At the school 3 groups of 5 get on., x + a * b]
    - [At the park 2 get on and 13 get off., x + a - b]
    - [At the hospital 6 get on., x + a]
    - [At the bridge 3 families of 4 get off., x - a * b]
- name: water-tank
  question: How many litres are in the tank now?
  steps:
    - [A tank holds 200 litres and a pump adds 15 litres a minute for 4 minutes., a + b * c]
    - [A farmer draws 5 buckets of 9 litres each., x - a * b]
    - [Rain adds 38 litres., x + a]
    - [A leak loses 3 litres an hour for 7 hours., x - a * b]
    - [A horse drinks 26 litres., x - a]
    - [A neighbour pours in 4 cans of 20 litres each., x + a * b]
    - [Washing the yard takes 55 litres., x - a]
- name: library
  question: How many books are on the shelves now?
  steps:
    - [A small library has 6 shelves of 30 books each and lends out 14 books., a * b - c]
    - [Readers return 9 books., x + a]
    - [A class of 11 children borrows 2 books each., x - a * b]
    - [A donor brings 3 boxes of 12 books each., x + a * b]
    - [The librarian throws away 7 torn books., x - a]
    - [A club takes 4 sets of 5 books each., x - a * b]
    - [A delivery brings 28 new books., x + a]

# One more person.
- name: apples
  question: How many apples do they pick together?
  steps:
    - [Ana picks 14 apples and Ben picks 3 baskets of 6., x + a + b * c]
    - [Chloe picks 21 apples., x + a]
    - [Dev picks 4 baskets of 8., x + a * b]
    - [Eli picks 19 apples but throws 3 bad ones away., x + a - b]
    - [Farah picks 5 baskets of 5., x + a * b]
    - [Gus picks 9 apples., x + a]
    - [Hana picks 2 baskets of 13., x + a * b]
- name: sponsored-swim
  question: How many dollars do the swimmers raise together?
  steps:
    - [Ivan swims 10 laps for $3 a lap and Jo swims 8 laps for $2 a lap., x + a * b + c * d]
    - [Kira swims 12 laps for $4 a lap., x + a * b]
    - [Luis is given $25 for taking part., x + a]
    - [Mei swims 7 laps for $5 a lap., x + a * b]
    - [Noor swims 20 laps for $1 a lap., x + a * b]
    - [Otto is given $17 for taking part., x + a]
    - [Pia swims 9 laps for $6 a lap., x + a * b]
- name: wages
  question: How many dollars does the owner pay in all?
  steps:
    - [A shop owner pays a cashier $12 an hour for 5 hours and a cleaner $30 for the day., x + a * b + c]
    - [She pays a driver $15 an hour for 3 hours., x + a * b]
    - [She pays a window dresser $55., x + a]
    - [She pays a student $9 an hour for 4 hours., x + a * b]
    - [She pays a plumber $40 an hour for 2 hours., x + a * b]
    - [She pays a sign painter $68., x + a]
    - [She pays a guard $14 an hour for 7 hours., x + a * b]
- name: reading
  question: How many pages do the friends read together?
  steps:
    - [Quinn reads 12 pages a day for 3 days and Rosa reads 25 pages., x + a * b + c]
    - [Sam reads 8 pages a day for 5 days., x + a * b]
    - [Tara reads 47 pages., x + a]
    - [Umar reads 2 stories of 16 pages each., x + a * b]
    - [Vera reads 15 pages a day for 4 days., x + a * b]
    - [Wes reads 33 pages., x + a]
    - [Yara reads 7 poems of 2 pages each., x + a * b]
- name: picnic-eggs
  question: How many eggs do the guests bring together?
  steps:
    - [For a picnic Zoe brings 2 boxes of 6 eggs and Abel brings 5 eggs., x + a * b + c]
    - [Bea brings 3 boxes of 10., x + a * b]
    - [Carl brings 7 eggs., x + a]
    - [Dina brings 4 boxes of 4., x + a * b]
    - [Emil sets out with 15 eggs and leaves 2 broken ones behind., x + a - b]
    - [Faye brings 2 boxes of 12., x + a * b]
    - [Goran brings 9 eggs., x + a]

# One more link in a chain.
- name: stamps
  question: How many stamps does {last} have?
  steps:
    - [Hugo has 6 stamps and Iris has 3 times as many., a * b, Iris]
    - [Jon has 4 more than Iris., x + a, Jon]
    - [Kate has 2 times as many as Jon., x * a, Kate]
    - [Leo has 9 fewer than Kate., x - a, Leo]
    - [Mina has 3 times as many as Leo., x * a, Mina]
    - [Nils has 15 more than Mina., x + a, Nils]
    - [Olga has half as many as Nils., x / 2, Olga]
- name: ages
  question: How many years old is {last}?
  steps:
    - [Pablo is 5 years old and Rina is 4 years older., a + b, Rina]
    - [Stefan is 2 times as old as Rina., x * a, Stefan]
    - [Tess is 6 years younger than Stefan., x - a, Tess]
    - [Uma is 3 times as old as Tess., x * a, Uma]
    - [Viktor is 8 years older than Uma., x + a, Viktor]
    - [Wanda is half as old as Viktor., x / 2, Wanda]
    - [Xavier is 7 years younger than Wanda., x - a, Xavier]
- name: trees
  question: How many metres tall is the {last}?
  steps:
    - [A holly is 4 metres tall and a birch is 3 times as tall., a * b, birch]
    - [An oak is 8 metres taller than the birch., x + a, oak]
    - [A rowan is half as tall as the oak., x / 2, rowan]
    - [A fir is 4 times as tall as the rowan., x * a, fir]
    - [A beech is 13 metres shorter than the fir., x - a, beech]
    - [A hazel is a third as tall as the beech., x / 3, hazel]
    - [A maple is 7 metres taller than the hazel., x + a, maple]
- name: farm
  question: How many {last} does the farm have?
  steps:
    - [A farm has 3 horses and 5 times as many cows., a * b, cows]
    - [It has 2 times as many sheep as cows., x * a, sheep]
    - [It has 6 fewer goats than sheep., x - a, goats]
    - [It has 3 times as many hens as goats., x * a, hens]
    - [It has a quarter as many ducks as hens., x / 4, ducks]
    - [It has 7 more rabbits than ducks., x + a, rabbits]
    - [It has a fifth as many cats as rabbits., x / 5, cats]
- name: prices
  question: How many dollars does the {last} cost?
  steps:
    - [A mug costs $7 and a kettle costs 4 times as much., a * b, kettle]
    - [A toaster costs $5 more than the kettle., x + a, toaster]
    - [A blender costs 2 times as much as the toaster., x * a, blender]
    - [A pan costs $26 less than the blender., x - a, pan]
    - [A mixer costs 3 times as much as the pan., x * a, mixer]
    - [A knife costs a fifth as much as the mixer., x / 5, knife]
    - [A tray costs $11 less than the knife., x - a, tray]
- name: visitors
  question: How many people visit on {last}?
  steps:
    - [A museum has 20 visitors on Sunday and 12 more than that on Monday., a + b, Monday]
    - [On Tuesday it has 2 times as many as on Monday., x * a, Tuesday]
    - [On Wednesday it has 14 fewer than on Tuesday., x - a, Wednesday]
    - [On Thursday it has half as many as on Wednesday., x / 2, Thursday]
    - [On Friday it has 3 times as many as on Thursday., x * a, Friday]
    - [On Saturday it has 21 more than on Friday., x + a, Saturday]
    - [On the holiday it has 2 times as many as on Saturday., x * a, the holiday]
- name: ropes
  question: How many metres long is the {last} rope?
  steps:
    - [A red rope is 48 metres long and a blue rope is 12 metres shorter., a - b, blue]
    - [A green rope is a third as long as the blue one., x / 3, green]
    - [A white rope is 5 times as long as the green one., x * a, white]
    - [A black rope is 10 metres longer than the white one., x + a, black]
    - [A yellow rope is half as long as the black one., x / 2, yellow]
    - [A grey rope is 16 metres shorter than the yellow one., x - a, grey]
    - [A brown rope is 3 times as long as the grey one., x * a, brown]
- name: barter
  question: How many {last} can the trader get for all her goats?
  steps:
    - [A trader has 2 goats and each goat is worth 3 geese., a * b, geese]
    - [Each goose is worth 2 hens., x * a, hens]
    - [Every 4 hens are worth 5 cheeses., x / a * b, cheeses]
    - [Each cheese is worth 2 loaves., x * a, loaves]
    - [Every 3 loaves are worth 4 melons., x / a * b, melons]
    - [Every 5 melons are worth 2 baskets., x / a * b, baskets]
    - [Each basket is worth 3 candles., x * a, candles]
