/** Each entry is a first name, followed by its short forms and its forms in other languages. */
const NAMES = `
  abigail abi abbie abby, agnieszka aga, albert bert, aleksandra ola, alexander alex alec sandy xander,
  alexandra alex lexi sandra sasha, alfred alf alfie fred, alison ali allie, amanda mandy, andrew andy drew,
  angela angie, ann annie nan nancy, anna ania annie, anne annie nancy, anthony tony, antonia toni,
  barbara barb babs basia, bartlomiej bartek, benjamin ben benny, bernadette bernie, beverley bev,
  bridget breda brid bridie biddy, caroline carrie caz, catherine cath cathy kate katie kay kitty,
  charles charlie chas, charlotte charlie lottie, christina chris chrissie tina, christine chris chrissie,
  christopher chris christy kit, daniel dan danny, danielle dani, david dave davy, deborah deb debbie debs,
  dorothy dot dolly, edward ed eddie ned ted teddy, eleanor ellie nell nora, elzbieta ela, emily em millie,
  elizabeth bess beth betsy betty eliza libby lisa liz lizzie, frances fran frankie, francis frank,
  frederick fred freddie, gabrielle gabby, geoffrey geoff jeff, georgina georgie gina, gerard ger gerry,
  gillian gill jill, grzegorz grzesiek, harriet hattie, helen nell nellie, henry harry hal,
  isabella bella izzy, isabel izzy, jacqueline jackie jacqui, jakub kuba, james jamie jim jimmy seamus,
  jennifer jen jenny, jessica jess, joanna asia jo, joanne jo, john jack johnny sean, jonathan jon jonny,
  joseph joe joey, josephine jo josie, joshua josh, judith judy, katarzyna kasia kate,
  katherine kat kate kath kathy katie, kathleen kath kathy kay, kenneth ken kenny, kimberley kim,
  krzysztof krzysiek chris, lawrence larry, magdalena magda, malgorzata gosia margaret,
  margaret madge maggie mags mairead meg peg peggy rita, mary mae maire molly polly, matthew matt,
  michael mick mickey mike, michelle shelly, natalie nat, natasha tasha, nicholas nick nicky,
  nicola nicky nikki, oliver ollie, olivia liv, pamela pam, patricia pat patsy tricia trish,
  patrick paddy padraig pat, penelope penny, peter pete, philip phil, philippa pippa, piotr piotrek peter,
  rebecca becca becky bex, richard dick rich richie rick, robert bob bobby rob robbie, ronald ron ronnie,
  rosemary rose rosie, samantha sam sammy, samuel sam sammy, sarah sadie sally saz, stephanie steph,
  stephen steve, steven steve, susan sue susie, teresa terry tess, theresa terry tess, thomas tom tommy,
  timothy tim, tomasz tomek tom, valerie val, victoria tori vicki vicky, william bill billy liam will,
  wojciech wojtek, zofia zosia`;

const FULL_FORMS = new Map<string, string[]>();
for (const entry of NAMES.split(',')) {
  const [full = '', ...shortForms] = entry.trim().split(' ');
  for (const short of shortForms) FULL_FORMS.set(short, [...fullForms(short), full]);
}

/** The name itself and every name that it may be short for: "sam" gives sam, samantha and samuel. */
export function fullForms(name: string): string[] {
  return FULL_FORMS.get(name) ?? [name];
}
