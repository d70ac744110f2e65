import { randomLcg, range, shuffler } from "d3";

const SUBJECTS = [
  `football soccer goalkeeper tournament referee stadium championship league striker coach rugby cricket
  hockey basketball baseball tennis playoffs athlete olympics medal trophy quarterback umpire volleyball
  semifinal teammate scorer wrestling boxing marathon golf racing sprinter midfielder defender innings`,
  `doctor nurse hospital surgery vaccine infection disease patient clinic fever cancer diabetes therapy
  diagnosis symptoms medication surgeon physician virus tumor asthma pneumonia illness medical pharmacy
  antibiotics kidney liver cardiac arthritis malaria influenza ambulance dentist syndrome prescription`,
  `bread cheese butter soup salad pasta pizza chicken beef pork tomato onion garlic potato rice sauce
  dessert cake chocolate sandwich sausage bacon pepper lemon cookies pie noodles steak cream vegetables
  beans honey flour dough pudding breakfast`,
  `guitar piano violin orchestra symphony singer concert melody chorus jazz opera drummer trumpet album
  composer flute cello saxophone choir song lyrics ballad musician soprano sonata concerto rhythm band
  vocals pianist clarinet blues reggae tune harp guitarist`,
].map((words) => words.split(/\s+/));

/** Answers of four words on four subjects. Words meet too seldom for their counts to tell the subjects. */
export function shortAnswers(count = 64) {
  const shuffle = shuffler(randomLcg(0.4));
  return range(count).map((d) => ({
    id: `a${d}`,
    label: d % 4,
    text: `We had the ${shuffle([...SUBJECTS[d % 4]])
      .slice(0, 4)
      .join(" and the ")}.`,
  }));
}
