/** English function words. The published short list lacks many, and the long ones drop content words. */
const WORDS = `
a about above according across actually after afterwards again against ago ain't all almost alone
along already also although always am amid among amongst an and another any anybody anyhow anyone
anything anyway anywhere are aren't around as at away be became because become becomes becoming been
before behind being below beside besides between beyond both but by can cannot can't could couldn't
did didn't do does doesn't doing done don't down during each eg either else elsewhere enough etc even
ever every everybody everyone everything everywhere except far few for former from further get gets
getting go goes going gone got had hadn't has hasn't have haven't having he he'd he'll he's hence her
here hereby herein here's hers herself him himself his how however i i'd ie if i'll i'm in indeed
instead into is isn't it it's its itself i've just latter least less let let's like made make makes
many may maybe me meanwhile might mine more moreover most mostly mr mrs ms much must my myself namely
neither never nevertheless next no nobody none nor not nothing now nowhere of off often oh on once one
ones only onto or other others otherwise ought our ours ourselves out over own per perhaps put quite
rather really said same say says see seem seemed seems several shall she she'd she'll she's should
shouldn't since so some somebody somehow someone something sometimes somewhat somewhere still such
take than that that's the thee their theirs them themselves then thence there thereafter thereby
therefore therein thereof there's these they they'd they'll they're they've this those thou though
three through throughout thus thy till to together too toward towards two under unless until unto up
upon us very via was wasn't way we we'd well we'll were we're weren't we've what whatever what's when
whenever where whereas whereby wherein wherever whether which while who whoever whom who's whose why
will with within without won't would wouldn't yes yet you you'd you'll your you're yours yourself
yourselves you've
`
  .trim()
  .split(/\s+/);

/** Without its apostrophe, each of these is another word. */
const AMBIGUOUS = ["he'll", "i'd", "i'll", "let's", "she'd", "she'll", "we'd"];

/** People often type "dont" for "don't". */
export const ENGLISH = [
  ...new Set(
    WORDS.flatMap((word) => (AMBIGUOUS.includes(word) ? word : [word, word.replace("'", "")])),
  ),
];
