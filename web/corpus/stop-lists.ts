import {
  ben,
  bul,
  cat,
  ces,
  dan,
  fas,
  fra,
  heb,
  hin,
  hrv,
  hun,
  ita,
  jpn,
  nld,
  nob,
  pol,
  por,
  ron,
  rus,
  spa,
  swe,
  tha,
  tur,
  ukr,
  vie,
  zho,
} from "stopword";
import { ENGLISH } from "./english.ts";

/**
 * A stop list holds function words: articles, pronouns, prepositions, conjunctions, auxiliaries and
 * the commonest adverbs. A published list is the base where it is sound, less the words in it that
 * carry meaning, and with those that it lacks. Every entry is in lower case.
 */
interface List {
  base?: string[];
  less?: string;
  more?: string;
}

const GREEK = `ο η το οι τα του της των τον την τη τους τις ένας μία μια ένα ενός μιας έναν και κι ή είτε ούτε αλλά όμως ενώ αν εάν
  όταν αφού επειδή γιατί διότι ώστε ότι πως πώς που πού όπως όπου όσο οπότε πότε τότε να θα ας δεν δε μη μην όχι ναι σε στο στη στην
  στον στα στους στις στου στης στων με για από προς κατά μετά παρά αντί χωρίς ως έως μέχρι μεταξύ επί υπό υπέρ διά περί εκ εξ εν πριν
  σαν λόγω εγώ εσύ εμείς εσείς μου σου μας σας εμένα εσένα εμάς εσάς αυτός αυτή αυτό αυτοί αυτές αυτά αυτού αυτής αυτών αυτόν αυτήν
  αυτούς εκείνος εκείνη εκείνο εκείνοι εκείνες εκείνα εκείνων εκείνους οποίος οποία οποίο οποίοι οποίες οποίου οποίας οποίων οποίον
  οποίους ποιος ποια ποιο ποιοι ποιες τι κάτι τίποτα κάθε κάποιος κάποια κάποιο κάποιοι κάποιες κανείς κανένας καμία κανένα όλος όλη
  όλο όλοι όλες όλα όλων όλους άλλος άλλη άλλο άλλοι άλλες άλλα άλλων ίδιος ίδια ίδιο όσα είμαι είσαι είναι είμαστε είστε ήμουν ήταν
  ήμασταν έχω έχεις έχει έχουμε έχετε έχουν είχα είχε είχαμε είχαν μπορεί μπορούν πρέπει γίνει γίνεται έγινε κάνει υπάρχει υπάρχουν
  πολύ πολλά πολλοί πολλές λίγο πιο μόνο ακόμα ακόμη ήδη επίσης έτσι εδώ εκεί τώρα πάντα ποτέ πάλι ξανά μαζί μέσα έξω πάνω κάτω δίπλα
  κοντά πίσω ίσως λοιπόν δηλαδή ωστόσο καθώς τόσο σχεδόν πια μα άρα δύο`;

/** The segmenter cuts Japanese verbs and adjectives into a stem and pieces like these. No single kana is a word. */
const KANA_PIECES = [
  ...Array.from({ length: 86 }, (_, i) => String.fromCharCode(0x3041 + i)),
  ...`しま ありま なか んで んだ んじゃ かった なかった かっ なっ あっ いっ やっ だっ だった った っと って ってい っていた っている ってき ってく
  ってしま てしま しまい しまう しまっ しまった てく てき てみ てお ており ておく ていた ていて ていま ています ている ていく てくれ てくる きた きて
  きま いて いま います いない いか いき いけ いら いる みた みて みま みたい おり おりま ありません あります ありました あった あって なり なりま なら
  なれ なかっ なく なくて なけれ なければ なさい なの なん なんで なんだ なんて られ られる られた られて られま れる れた れて れま れない せる せた
  せて させ さん され された されて しな しない しよう すれ すぎ すぎる でき できる できま できない でしょ でも では です ですが ですね だけど だから
  だと だが たい たく たら たり たち たん ちゃ ちゃう ちゃっ じゃ じゃない けれ けれども かも かもしれ しれ しれない かな から がい がっ くれる くれた
  くれて くて くな くない くなる くる くら もら もらい もらう もらえ もらっ いただ いただき いただけ ほしい やすい にくい らしい らい らない わない
  わか わから わかり わかる よう ような ように より ろう ながら について ついて にも には とか とき ところ まで ませ ましょう まっ んな あまり ちょっと
  もっと ずっと たくさん いつも すごく かなり ぐらい くらい ほど ばかり`.split(/\s+/),
];

const LISTS: Record<string, List> = {
  en: { base: ENGLISH },
  ar: {
    more: `في فى من إلى الى على عن مع حتى منذ بين عند لدى نحو حول دون بدون ضد خلال قبل بعد فوق تحت أمام امام عبر ضمن و أو او أم ثم بل لكن
    ولكن إن ان أن إذا اذا إذ لو لولا كي لكي لأن لان حيث حين عندما بينما كما مثل لا لم لن ما ليس ليست غير إلا الا قد لقد سوف هل نعم يا أي
    اي أية كل بعض جميع كلا نفس هو هي هم هن هما أنا انا نحن أنت انت أنتم هذا هذه هذان هؤلاء ذلك تلك أولئك هنا هناك الذي الذى التي التى
    الذين اللذان اللتان اللاتي ماذا لماذا متى أين اين كيف كم كان كانت كانوا يكون تكون أصبح صار تم يتم يمكن يجب قال قالت وقال وقالت له لها
    لهم لنا لي لك لكم به بها بهم فيه فيها فيهم فيما منه منها منهم عنه عنها عليه عليها عليهم علينا إليه إليها معه معها أنه انه أنها انها
    أنهم إنه إنها بأن بان فإن بما مما لما كذلك لذلك أيضا أيضاً ايضا فقط جدا جداً أكثر اكثر أقل الآن الان أما اما إما ذات ذو أحد احد إحدى
    أخرى اخرى آخر عدة وفي ومن وعلى وإلى وعن ومع وهو وهي وهم وهذا وهذه وذلك وقد ولا ولم وما وأن وان وإن وكان وكانت والذي والتي وكل وبعد فقد فلا فهو`,
  },
  bg: {
    base: bul,
    less: `автентичен бивш бивша бившо благодаря внимава време главен главна главно глас година години годишен ден дни добра добро добър
    евтин еднаква еднакви еднакъв екип живот забавям заспал лесен лесно лош май мек месец мокър момента нов нова нови новина равен равна син
    смях харесва часа юмрук як`,
    more: "бях бяхме бъда беше тези онзи негов негова неговите нейните техните своя своите свой наш наша нашите ние нея каквото дето тогава",
  },
  bn: {
    base: ben,
    less: "উত্তর কাজ কাজে কোটি চেষ্টা দিন নতুন প্রাথমিক বক্তব্য বন ব্যবহার বিশেষ বিষয়টি লক্ষ শুরু সাধারণ স্পষ্ট হাজার চালু",
    more: "এক সাথে তোমরা তুই তোমাকে আপনারা নেই",
  },
  ca: {
    base: cat,
    less: "mal mon veu sou",
    more: `era ser sigui siguin serà seran seria sent estat estar estan estava estem som ets fou haver havien hagi haurà hauria fer fa fan
    fet pot poden cal jo tu ell ella ells elles això hom lo ara sempre mai bé doncs sinó cap res des fins segons sense vers entre al qualsevol tan`,
  },
  cs: {
    base: ces,
    less: "cz chut' chuti den dobrý děkovat napište neg nové nový pravé pta re strana tipy téma večer zprávy článku články",
    more: "kterého kterém kterým kterých kterými této těchto tomhle jejího svého svou své sebe sebou bych bychom byste nich něj něm všech všechny každý další již však totiž nýbrž zatím právě velmi",
  },
  da: {
    base: dan,
    less: "god lav lille mand ny nyt stor store",
    more: "af alting altid bag blandt burde bør derfor disse gennem gør gøre gjorde haft heller hele hvilke hvilket igen imod inden mellem mest måske måtte nok omkring samme samt siden således uden vort vær ved",
  },
  de: {
    more: `ab aber alle allein allem allen aller allerdings alles als also am an ander andere anderem anderen anderer anderes anders ans auch
    auf aufs aus außer ausser außerdem bald bei beide beiden beides beim bereits besonders bevor bin bis bisher bist bzw da dabei dadurch dafür
    dagegen daher dahin damals damit danach daneben dann daran darauf daraus darf darfst darin darüber darum darunter das dass daß dasselbe davon
    davor dazu dein deine deinem deinen deiner deines dem den denen denn dennoch der deren derer derselbe des deshalb dessen deswegen dich die dies
    diese dieselbe diesem diesen dieser dieses dir doch dort drei du durch durchaus dürfen durfte durften eben ebenfalls ebenso eher eigene eigenen
    eigentlich ein einander eine einem einen einer eines einige einigem einigen einiger einiges einmal entweder er erst es etwa etwas euch euer eure
    eurem euren eurer falls fast für fürs gab ganz gar geben gegen gegenüber gehabt geht gemacht gemäß genug gerade gern gesagt gewesen geworden gibt
    gleich hab habe haben habt hast hat hatte hätte hatten hätten her hier hin hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im immer in
    indem innerhalb ins insbesondere inzwischen irgend ist ja je jede jedem jeden jeder jedes jedoch jemand jene jenem jenen jener jenes jetzt kann
    kannst kaum kein keine keinem keinen keiner keines können könnt konnte könnte konnten könnten lassen lässt machen mag mal man manche manchem
    manchen mancher manches mehr mehrere mein meine meinem meinen meiner meines mich mir mit möchte möchten muss muß müssen musst musste müsste mussten
    nach nachdem nämlich neben nein nicht nichts nie niemand noch nun nur ob oben obwohl oder oft ohne pro sagt sagte schon sehr sei seid seien sein
    seine seinem seinen seiner seines seit seitdem selber selbst sich sie sind so sogar solche solchem solchen solcher solches soll sollen sollte sollten
    somit sondern sonst sowie sowohl statt trotz trotzdem über überhaupt um und uns unser unsere unserem unseren unserer unseres unten unter usw viel
    viele vielen vieler vieles vielleicht vom von vor während wann war wäre waren wären warst warum was weder wegen weil weiter weitere weiteren welche
    welchem welchen welcher welches wem wen wenig wenige weniger wenn wer werde werden werdet weshalb wie wieder will wir wird wirst wo wobei wohl wollen
    wollte wollten worden wurde würde wurden würden zu zudem zuerst zum zunächst zur zurück zusammen zwar zwei zwischen`,
  },
  // Words in capitals are written without their accents.
  el: { more: `${GREEK} ${GREEK.normalize("NFD").replaceAll("\u0301", "")}` },
  es: {
    base: spa,
    more: `unos unas e u ante bajo hacia según tras entre mediante yo nosotros nosotras vosotros vosotras ellos ellas ello usted ustedes os les
    conmigo contigo consigo mis tu tus mío mía míos mías tuyo tuya suyo suya suyos suyas nuestro nuestra nuestros nuestras vuestro vuestra vuestros
    vuestras este esta esto estos estas éste ésta esa esos esas aquel aquella aquello aquellos aquellas cuales cuál cuáles quién quienes quiénes cuyo
    cuya cuyos cuyas cómo cuándo dónde cuanto cuánto todo toda todos todas otra otros otras mismo misma mismos mismas cada algo alguien algún alguno
    alguna algunos algunas nada nadie ningún ninguno ninguna mucho mucha muchos muchas poca pocos pocas tanto tanta tantos tantas tan tal tales varios
    varias cualquier demás ambos menos si sino aunque pues mientras así además aún aun aquí ahí allí allá ahora antes después luego entonces siempre
    nunca tampoco todavía solo sólo casi bien dentro fuera junto través embargo ser soy eres es somos sois son era eras éramos eran fui fue fuimos
    fueron sea seas seamos sean será serán sería serían fuese fueran sido siendo estar estoy estás está estamos estáis están estaba estaban estábamos
    estuvo estuvieron esté estén estará estarán estaría estando haber he has ha hemos habéis han hay había habían habíamos hubo haya hayan habrá habrán
    habría habrían hubiera hubieran habido tener tengo tienes tiene tenemos tienen tenía tenían tuvo tuvieron tenga tengan tendrá tenido hacer hace hacen
    hizo puede pueden puedo podemos podría podrá pudo debe deben va van vamos voy dijo dice decir dos tres`,
  },
  fa: {
    base: fas,
    more: `این آن اینها آنها آنان همین یک یکی من تو او ما شما ایشان وی خود خویش هر همه هیچ دیگر چند برخی بعضی چیزی کسی یا نیست است هست هستند
    هستم بود بودند بوده باشد باشند شد شده شدند شود شوند شدن کرد کرده کردند کردن کند کنند کنیم کنم دارد دارند داشت داشته داد داده دهد خواهد خواهند
    می نمی ها های ای ام اند تر ترین می\u200cشود می\u200cشوند می\u200cکند می\u200cکنند می\u200cتواند می\u200cباشد آن\u200cها بین میان پیش بعد قبل زیر درباره توسط طی
    همچنین چنین حتی فقط بسیار خیلی بیشتر هنوز اینجا آنجا چرا کجا چگونه آیا وقتی گفت دو`,
  },
  fi: {
    more: `ja sekä tai vai eli mutta vaan että jotta koska kun jos vaikka kuin sillä joten ei en et emme ette eivät eikä olla olen olet on olemme
    olette ovat oli olin olit olimme olivat ollut olleet ole olisi olisivat ollaan oleva olevan minä minun minua minut minulla minulle sinä sinun sinua
    sinulla hän hänen häntä hänet hänellä hänelle hänestä me meidän meitä meillä meille te teidän teitä he heidän heitä heillä heille tämä tämän tätä
    tässä tästä tähän tällä tuo tuon tuota se sen sitä siinä siitä siihen sille siksi nämä näiden näitä näissä nuo ne niiden niitä niissä niistä niihin
    joka jonka jota jossa josta johon jolla jolle jotka joiden joita joissa joista jolloin mikä minkä mitä missä mistä mihin miksi miten milloin kuka
    kenen ketä kuinka itse kaikki kaikkien kaikkia muu muun muut muita muiden jokin joku jotain mitään moni monet sama kanssa mukaan jälkeen ennen aikana
    kautta vastaan yli alle ilman välillä vuoksi takia lisäksi myös myöskään vain jo vielä nyt sitten niin näin noin aina usein koskaan ehkä kuitenkin
    siis kyllä hyvin erittäin paljon enemmän enää taas juuri ihan aivan kuten esimerkiksi mm muassa täällä siellä voi voivat voidaan pitää yksi kaksi kolme`,
  },
  fr: {
    base: fra,
    more: `elles celui celle ceux celles ça dont quoi lequel laquelle lesquels lesquelles auquel duquel tout tous toute toutes chaque chacun
    chacune autre autres mêmes aucun aucune plusieurs quelque quelques certains certaines tel telle tels telles rien si comme quand car donc or ni
    puis parce lorsque puisque tandis quoique afin ainsi alors aussi cependant pourtant toutefois plus moins très trop peu beaucoup assez tant bien
    encore déjà toujours jamais souvent là non oui comment pourquoi chez entre vers sous avant après depuis pendant contre selon parmi dès lors près
    jusque devant fait font peut peuvent pu doit doivent va vont dit deux trois c'est qu'il s'il aujourd'hui`,
  },
  he: {
    base: heb,
    less: "דרך מקוםשבו מסוגל מצד עז נגר",
    more: "לפי כדי יותר מאוד כבר אף בו בה בהם זו אותה ידי הזה הזאת האלה היו הייתה אחד אחת שלא ולא וגם אינו אינה לאחר כאן עוד ללא האם שהוא שהיא כלומר",
  },
  hi: {
    base: hin,
    less: "घर वर्ग वरग साबुत बाला",
    more: "मैं मुझे मेरा मेरी मेरे हम हमें हमारा हमारी हमारे तुम तुम्हें आपका आपकी आपके उसका उसकी उन्होंने उसने गई गए गयी गये रही रहा हूँ हूं होगा होगी होंगे जाता जाती जाते जाएगा किए करती सकती क्या क्यों कैसे कब कहाँ अब तथा क्योंकि अगर बीच वाला वाली वो ऐसा ऐसी",
  },
  hr: {
    base: hrv,
    more: "što tko gdje kad zašto jer dok te niti već još čak tek također međutim bez prema između kod oko preko zbog tijekom ovo ovaj ove ovi ovog ovom onaj tog tom tim toga kojeg kojem kojoj kojih kojim sva svaki svih svoje svoju svojim jedan bude biti bile može mogu mora treba ima imaju sada onda tamo ovdje više",
  },
  hu: {
    base: hun,
    less: "bal balra búcsú cikk cikkek cikkeket jobbra jó jólesik keressünk kész lehetetlen lehetőség megcsinál megcsinálnak nagy nagyobb napot ok rosszul szíves távol urak uram urat év évben éve évek éves évi évvel új újabb úr hét fél",
  },
  id: {
    more: `yang dan di ke dari ini itu untuk dengan pada dalam oleh sebagai adalah ialah merupakan yaitu yakni akan telah sudah sedang masih belum
    pernah tidak tak bukan jangan ada adanya atau tetapi tapi namun serta karena sebab sehingga agar supaya jika kalau bila apabila ketika saat
    setelah sebelum sejak hingga sampai selama sementara sedangkan meski meskipun walaupun bahwa maka lalu kemudian jadi menjadi juga pun pula lagi saja
    hanya bahkan sangat amat lebih paling kurang cukup terlalu sekali selalu sering saya aku kamu anda engkau dia ia beliau kami kita kalian mereka nya
    sendiri diri apa siapa mana kapan mengapa kenapa bagaimana berapa apakah sini situ sana tersebut begitu begini demikian para sang si se sebuah
    seorang suatu setiap tiap semua seluruh segala beberapa banyak berbagai lain lainnya sama bagi kepada terhadap tentang antara atas bawah tanpa
    melalui menurut secara seperti daripada per bisa dapat boleh harus perlu mau ingin mungkin ya lah kah dong sih kok deh nah yg dg dgn gak nggak
    kata ujar mengatakan melakukan dilakukan memiliki punya hal satu dua tiga kini sekarang tadi nanti memang tentu agak selain`,
  },
  it: {
    base: ita,
    more: `essere stato stata stati state avere fare fa fatto può possono deve devono fra senza sopra sotto dopo prima verso presso durante oltre
    me te sé ce ve esso essa essi esse egli ciò quel quei quegli quali qualche qualcosa ogni ognuno alcuni alcune altro altra altri altre stesso stessa
    stessi stesse tutta tutte nessuno niente nulla molto molta molti molte poco tanto troppo meno né però quindi dunque mentre quando poiché oppure
    cioè infatti invece anzi così già ancora sempre mai poi ora qui qua lì là solo proprio pure quasi sì no po due tre`,
  },
  ja: {
    base: [...jpn, ...KANA_PIECES],
    more: "ま せん さい くだ まし ませ でし ました でした ません した して します され いた てい てる って った ので のに けど けれど だけ しか ね よ わ な ば あれ あの どの どれ どこ そこ そう こう どう 私 僕 彼 彼女 我々 なく ござい ください くれ いく しょう でしょう だろう とても もう まだ すぐ よく やはり など",
  },
  ko: {
    more: `이 그 저 것 수 등 및 들 의 가 을 를 은 는 에 와 과 도 로 으로 에서 에게 부터 까지 만 때 중 더 또 또한 또는 혹은 그리고 그러나 하지만 그런데
    그래서 그러면 그러므로 따라서 즉 만약 비록 게다가 나 나는 내 내가 나의 저는 제 제가 너 너는 우리 우리는 우리가 우리의 저희 당신 그는 그가 그의 그녀
    그녀는 그들 그들은 자신 자신의 이것 그것 저것 이것은 그것은 이는 이를 이에 여기 거기 저기 이런 그런 저런 이러한 그러한 이렇게 그렇게 어떤 어느 무슨
    무엇 누구 언제 어디 왜 어떻게 모든 모두 각 여러 다른 같은 같이 함께 매우 아주 너무 정말 가장 많이 잘 좀 다 안 못 이미 아직 다시 바로 특히 것이 것은
    것을 것으로 것이다 것도 있다 있는 있고 있어 있을 있으며 있었다 있습니다 있어요 없다 없는 없이 없습니다 하다 하는 하고 하여 하며 하면 한 할 한다 했다 해
    해서 합니다 했습니다 되다 되는 된 될 된다 됐다 되었다 됩니다 이다 입니다 아니다 아니라 않는 않은 않고 않았다 위해 위한 위하여 대해 대한 대하여 통해
    따라 따른 관한 의해 때문에 때문이다 동안 라고 말했다 밝혔다`,
  },
  nl: {
    base: nld,
    more: `jij jou jouw jullie hen onze mijne welke waar waarom wanneer waarbij waardoor waarin daarom daarna daarbij daarmee ervan erg elk elke
    ieder iedereen alle allen ander enkele sommige beide zulke geen niemand terwijl zodat hoewel indien echter tussen onder achter boven tijdens sinds
    volgens binnen buiten via per af toe mee weer alleen even heel zeer nooit vaak soms misschien nee bent heb hebt hadden gehad word wordt werden
    geworden zullen zult zouden kunt konden moeten moest mag mogen willen wilde gaat gaan ging komt twee drie`,
  },
  no: {
    base: nob,
    more: "dei ein eit eg ikkje frå kva korleis nokon noko vere vore vart vert blei deira sine mine dine våre vårt ingen ingenting andre annen annet alt hele mer mest mye flere nok jo vel aldri alltid igjen under gjennom hos rundt blant mens derfor dersom må måtte bør får få fikk gjøre gjør nei to tre",
  },
  pl: {
    base: pol,
    less: "lat roku sposób zł",
    more: "tą tych tymi tego swoich swojego swoją swój siebie której którą którymi będę będziemy byłem byłam jesteś jesteśmy miał miała mieć mamy mogę została zostało zostały wśród wobec według jednym albo czyli aby ponieważ",
  },
  pt: {
    base: por,
    more: `uns eles lo la los las nele nela neste nesta nestes nestas nesse nessa nisso nisto naquele naquela deste desta destes destas desse dessa
    disso disto daquele daquela nossos comigo consigo si mim ti cujo cuja onde porque porquê pois porém contudo embora enquanto portanto então assim
    ainda sempre nunca aqui ali lá aí agora antes após sobre sob contra desde durante perante todo toda todos todas tudo nada algo alguém ninguém algum
    alguma alguns algumas nenhum nenhuma outro outra outros outras cada qualquer mesma mesmos mesmas muita muitas pouco tanto tão tal menos bem apenas
    quase além sim pra ser sou é somos são era eram fui foi fomos foram seja sejam será serão seria seriam fosse for sido sendo estar estou está estamos
    estão estava estavam esteve esteja ter tenho tem têm temos tinha tinham teve tiveram tenha terá teria tido tendo haver há havia houve haja fazer faz
    fez pode podem poderá poderia deve devem vai vão vou vamos disse diz dois duas três`,
  },
  ro: {
    base: ron,
    less: "acord bucur bună caut drept fata frumos grație halbă nevoie noroc spate timp vreme mulțumesc",
    more: "a o s l n i m au fost era erau va vor voi vom ar fiind avut avea aveau am ați în într dintr printr cei cele celor celui celei acestui acestei acestor aceasta lor său sa săi iar însă ci deși fie nu da mai foarte doar numai tot toate ca decât atât așa atunci apoi astfel despre fără față alt alta altă alte alți mulți multe poate pot trebuie",
  },
  ru: {
    base: rus,
    more: `её ещё всё нём неё она оно нам нами вами ими ею мной тобой собой эта этих этим этими этому тех те та той тому теми такие такая такое
    таких который которая которое которые которого которой которых котором которым которую свой своя свое своё свои своих своей своего своим своем
    мои моей моего наш наша наше наши нашей нашего наших ваш ваши весь вся всем всей сама сами само каждый другие других какие кого кому чём было
    будут буду будем является являются могут мог могла должен должны нужно также однако поэтому хотя либо ко со обо среди около кроме очень здесь
    затем пока именно почему один одна одно два три`,
  },
  sk: {
    more: `a aby aj ak ako aký aká aké ale alebo ani áno asi avšak až ba bez bol bola boli bolo bude budem budeme budú buď by byť cez čo či čí do ešte
    ho hoci i iba ich im iný iná iné ja je jeho jej jemu ju k kam každý každá každé kde keď keďže kedy kto ktorý ktorá ktoré ktorí ktorú ktorého ktorej
    ktorom ktorým ktorých ku lebo len ma má majú mal mala mali mať medzi mi mne mnou mňa môj moja moje môže môžu mu musí my na nad nám nami nás náš
    naša naše než nie niečo niektoré nič nich nej neho nemu nielen ním no ňom ňou ňu o od okrem on ona oni ono ony po počas pod podľa potom pre prečo
    pred preto pretože pri proti s sa sám seba sebe sem si sme so som ste sú svoj svoja svoje svojej svojho svojich svoju tá tak taký taká také takže tam
    táto teba tebe teda tej tejto ten tento teraz ti tie tieto tiež to toho tohto tom tomto tomu toto tu tú túto tvoj ty tých tým u už v vám vami vás
    váš veď veľmi viac vo však všetci všetko všetky vy vždy z za zo že jeden dva tri`,
  },
  sv: {
    base: swe,
    less: `adjö beslut beslutat beslutit bra bäst bättre dag dagar dagarna enkel enkelt enkla god goda godare godast gott hög höger högre högst kr
    likställd likställda lilla liten litet lätt lättare lättast långsam långsammare långsammast långsamt möjlig nummer nödvändig nödvändiga nödvändigt
    rätt sex små stor stora stort större störst sämre sämst tidig ursäkt viktig viktigare viktigast viktigt vänster vänstra värre`,
    more: "åt över samt hos kring både medan trots utom vars detta vore",
  },
  th: {
    base: tha,
    less: "ผล วัน เปิด เปิดเผย",
    more: "ฉัน ผม คุณ เธอ มัน พวก ครับ ค่ะ คะ นะ ๆ นี่ นั่น ไหน ใคร ทำไม อย่างไร กำลัง ควร แค่ เท่านั้น จน ต่อไป บน แก่ ทั้งหมด",
  },
  tr: {
    base: tur,
    less: "iyi katrilyon milyar milyon trilyon yüz",
    more: "mi misin mıdır te ta ye nin nın nun nün önce artık şu buraya orada oraya onlara bizler sizler kendim kendine hiçbiri birlikte aynı tüm bile sırada üzerine üzerinde içinde arasında karşı doğru dir dır idi imiş olacak olmuş olabilir eder etmek yok",
  },
  uk: {
    base: ukr,
    more: "які яких яким якого якому яку яке цього цієї цьому цих цим цю тих тим тому ті своїх свого своєї своїм наша наші нашої всі усі усе буде будуть можна можуть має мають треба якщо проте однак через після перед при біля серед щодо зараз дуже ньому ній ним їхній один два три",
  },
  ur: {
    more: `کا کی کے کو نے سے میں پر تک اور یا لیکن مگر بلکہ کہ کیونکہ اگر اگرچہ تو بھی ہی نہ نہیں مت ہاں یہ وہ اس ان اسے انہیں انھیں انہوں انھوں جو
    جس جن جسے جب تب اب کب یہاں وہاں جہاں کہاں کیا کیوں کیسے کون کس کسی کوئی کچھ سب ہر تمام کئی ہم تم آپ مجھے مجھ ہمیں تمہیں میرا میری میرے ہمارا
    ہماری ہمارے تمہارا اپنا اپنی اپنے خود ہے ہیں ہوں ہو تھا تھی تھے تھیں ہوا ہوئی ہوئے ہوتا ہوتی ہوتے ہونا ہونے ہوگا ہوگی گا گی گے گیا گئی گئے رہا
    رہی رہے کر کرنا کرنے کرتا کرتی کرتے کریں کرے کیے کئے دیا دی دیے دے لیا لی لے لیے لئے جا جاتا جاتی جاتے جائے جانے سکتا سکتی سکتے چاہیے والا والی
    والے ساتھ بعد پہلے پاس اندر باہر اوپر نیچے درمیان بغیر طرف طرح بارے دوران بہت زیادہ کم صرف پھر ابھی ایسا ایسی ایسے جیسا جیسے اسی یہی وہی ایک دو
    و کہا تاہم جبکہ`,
  },
  vi: {
    base: vie,
    less: "chuyện",
    more: "tôi ta chúng bạn họ nó mình ông anh chị em ai đây kia ấy nào sao đâu một hai mọi trong ngoài về đến tới giữa bằng hay hoặc nhé ạ hơn nhất quá luôn đi phải hãy đừng vốn dù tuy",
  },
  zh: {
    base: zho,
    less: "小",
    more: `我们 你们 他们 她们 它 它们 咱们 您 自己 大家 我的 你的 他的 她的 这个 那个 这些 那些 这样 那样 这里 那里 这种 那种 这么 那么 这是 什么 怎么 怎样
    为什么 哪里 哪些 如何 其 其中 其他 其它 一个 一些 一种 一样 一直 一定 所有 任何 每个 有些 有的 许多 很多 没 没有 不是 不会 不能 不要 就是 还是 也是 都是
    只是 只有 还有 而 而且 但 但是 可是 不过 然而 或者 以及 并且 因为 所以 因此 由于 如果 虽然 即使 无论 于是 然后 为了 对于 关于 通过 根据 按照 除了 从 被 让
    给 以 由 所 比 同 将 要 能 可 可以 可能 能够 应该 必须 已经 正在 曾经 再 才 只 最 太 非常 比较 却 则 即 便 过 去 上 下 里 内 前 后 之间 之后 之前 以后 以前
    时候 现在 目前 同时 进行 表示 的话 呀 啦 哦 两 三 們 我們 你們 他們 她們 這 這個 這些 這樣 那個 個 麼 什麼 為 為了 因為 與 於 對 對於 從 將 會 來 說 還 沒 沒有
    並 後 時 過 讓 給 嗎 著 裡 已經 雖然 然後 應該 一個 及其`,
  },
};

const split = (words = ""): string[] => words.split(/\s+/).filter(Boolean);

export function listedWords(language: string): string[] {
  if (!Object.hasOwn(LISTS, language)) return [];
  const { base = [], less, more } = LISTS[language];
  const out = new Set(split(less));
  // The Romanian list has the cedillas of old keyboards.
  const spelled =
    language === "ro" ? base.map((word) => word.replaceAll("ş", "ș").replaceAll("ţ", "ț")) : base;
  return [...spelled.filter((word) => !out.has(word) && !word.includes(" ")), ...split(more)];
}
