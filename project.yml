title: spacy-paraseg
description: >-
  `all` adapts a component to some text, scores it and makes a package of it.
  `weights` and `bert-weights` train the weights that are in the wheel. `thesis` and `tajima` reproduce the two papers.
  docs/training.md, docs/models.md and docs/papers.md describe them.

vars:
  # maxent, svm, bert or hmm. With -ginza after it, the pipeline has GiNZA's components too.
  component: maxent
  # What `all` reads: the assets, or any folder of paragraphed text.
  text: assets/public
  # The package is ja_NAME.
  name: paraseg
  version: 1.0.0
  gpu: -1
  # The corpora that `weights` and `bert-weights` read: fiction, news, wikipedia, speech, reports, varied and unfamiliar.
  data: corpora
  # What `thesis` and `tajima` read: a folder with the four novels, and articles or a folder of corpora.
  novels: assets/public/soseki
  news: assets/public/ldcc-20140209.tar.gz
  # How often each of the thesis's BERT rows is trained, and from which encoder. The thesis has 10 runs.
  runs: 1
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  # How often Tajima's experiment is made, with other training texts. The paper has 4 sets.
  sets: 1
  soseki: https://raw.githubusercontent.com/aozorahack/aozorabunko_text/0984f7dc18a2270bdfd2ff99bf14fd1b3ebb4f65/cards/000148/files

directories: [corpus, training, metrics, packages]

assets:
  - dest: assets/public/ldcc-20140209.tar.gz
    url: https://www.rondhuit.com/download/ldcc-20140209.tar.gz
    description: livedoor ニュースコーパス, NHN Japan, collected by RONDHUIT. CC BY-ND 2.1 JP. We have no checksum for it.
  - dest: assets/public/soseki/kusamakura.txt
    url: "${vars.soseki}/776_ruby_6020/776_ruby_6020.txt"
    checksum: 24d6c02d60adeccc603a3aed4d152fda
    description: 夏目漱石, 草枕, from Aozora Bunko. Public domain.
  - dest: assets/public/soseki/botchan.txt
    url: "${vars.soseki}/752_ruby_2438/752_ruby_2438.txt"
    checksum: 0767c387c2c815844f2dd202b3995a34
    description: 夏目漱石, 坊っちゃん, from Aozora Bunko. Public domain.
  - dest: assets/public/soseki/neko.txt
    url: "${vars.soseki}/789_ruby_5639/789_ruby_5639.txt"
    checksum: dd8e69abea6639906484d44f282da816
    description: 夏目漱石, 吾輩は猫である, from Aozora Bunko. Public domain.
  - dest: assets/public/soseki/sorekara.txt
    url: "${vars.soseki}/56143_ruby_50824/56143_ruby_50824.txt"
    checksum: 8f74758aa492e9f027447c81446a4e59
    description: 夏目漱石, それから, from Aozora Bunko. Public domain.

workflows:
  all: [convert, train, evaluate, package]
  weights: [train-network, train-sentences, bundle, evaluate-bundled]
  bert-weights: [train-bert, bundle-bert, evaluate-bert]
  thesis: [papers-novels, papers-news, thesis-linear, thesis-bert, thesis-results, thesis-cues]
  tajima: [papers-news, tajima-results]

commands:
  - name: convert
    help: Read the text, and hold some of it out.
    script:
      - python assets/check.py
      - python -m spacy_paraseg convert "${vars.text}" --output corpus
    deps: ["${vars.text}"]
    outputs: [corpus/train.spacy, corpus/dev.spacy]

  - name: train
    help: Adapt the component's bundled weights.
    script:
      - python -m spacy train configs/${vars.component}.cfg --output training/${vars.component} --paths.train corpus/train.spacy --paths.dev corpus/dev.spacy --gpu-id ${vars.gpu} --verbose
    deps: ["configs/${vars.component}.cfg", corpus/train.spacy, corpus/dev.spacy]
    outputs: ["training/${vars.component}/model-best"]

  - name: evaluate
    help: Score the model on the text that was held out.
    script:
      - python -m spacy_paraseg evaluate corpus/dev.spacy --model training/${vars.component}/model-best --output metrics/${vars.component}.json
    deps: ["training/${vars.component}/model-best", corpus/dev.spacy]
    outputs: ["metrics/${vars.component}.json"]

  - name: package
    help: Make a wheel of the pipeline.
    script:
      - python -m spacy package training/${vars.component}/model-best packages --name ${vars.name} --version ${vars.version} --build wheel --force
    deps: ["training/${vars.component}/model-best"]
    outputs: ["packages/ja_${vars.name}-${vars.version}/dist"]

  - name: train-network
    help: Train the network that para_maxent, para_svm and para_hmm share.
    script:
      - python -m spacy train configs/bundled/network.cfg --output training/bundled/network --paths.data "${vars.data}" --verbose
    deps: [configs/bundled/network.cfg, "${vars.data}"]
    outputs: [training/bundled/network/model-last]

  - name: train-sentences
    help: Train the model that finds sentence ends in text with no punctuation.
    script:
      - python -m spacy train configs/bundled/sentences.cfg --output training/bundled/sentences --paths.data "${vars.data}" --verbose
    deps: [configs/bundled/sentences.cfg, "${vars.data}"]
    outputs: [training/bundled/sentences/model-best]

  - name: bundle
    help: Copy the trained weights into the package, and count the phrases that explain them.
    script:
      - python assets/bundle.py training/bundled/network/model-last/para_hmm/model spacy_paraseg/models/weights/network.msgpack "${vars.data}"
      - python assets/bundle.py training/bundled/sentences/model-best/para_maxent/model spacy_paraseg/models/weights/sentences.msgpack
      - python assets/phrases.py "${vars.data}" spacy_paraseg/analysis/phrases.json
    deps: [training/bundled/network/model-last, training/bundled/sentences/model-best]
    outputs: [spacy_paraseg/models/weights/network.msgpack, spacy_paraseg/models/weights/sentences.msgpack, spacy_paraseg/analysis/phrases.json]

  - name: evaluate-bundled
    help: Score the bundled models on the test splits.
    script:
      - python benchmarks/quality.py "${vars.data}" --model maxent --output metrics/bundled/maxent
      - python benchmarks/quality.py "${vars.data}" --model svm --output metrics/bundled/svm
      - python benchmarks/topics.py "${vars.data}" --model hmm --output metrics/bundled/hmm
    deps: [spacy_paraseg/models/weights/network.msgpack]
    outputs: [metrics/bundled/maxent, metrics/bundled/svm, metrics/bundled/hmm]

  - name: train-bert
    help: Train para_bert. If it is stopped, the same command goes on from the last checkpoint.
    script:
      - python -m spacy train configs/bundled/bert.cfg --output training/bundled/bert --paths.data "${vars.data}" --gpu-id ${vars.gpu} --verbose
    deps: [configs/bundled/bert.cfg, "${vars.data}", spacy_paraseg/models/weights/network.msgpack]
    outputs: [training/bundled/bert/model-best]

  - name: bundle-bert
    help: Copy para_bert's weights into the package.
    script:
      - python -c "import shutil; shutil.copy('training/bundled/bert/model-best/para_bert/model', 'spacy_paraseg/models/weights/bert.msgpack')"
    deps: [training/bundled/bert/model-best]
    outputs: [spacy_paraseg/models/weights/bert.msgpack]

  - name: evaluate-bert
    help: Score para_bert on the test splits.
    script:
      - python benchmarks/quality.py "${vars.data}" --model training/bundled/bert/model-best --output metrics/bundled/bert
    deps: [training/bundled/bert/model-best]
    outputs: [metrics/bundled/bert]

  - name: papers-novels
    help: Read the four novels as the thesis does.
    script:
      - python assets/check.py
      - python -m spacy_paraseg.papers novels --source "${vars.novels}"

  - name: papers-news
    help: Read the news that stands in for the papers' own.
    script:
      - python -m spacy_paraseg.papers news --source "${vars.news}"

  - name: thesis-linear
    help: Train MaxEnt and the SVM on every feature row. Finished runs are kept.
    script:
      - python -m spacy_paraseg.papers train --kinds maxent svm

  - name: thesis-bert
    help: Train BERT on every row. Finished runs are kept.
    script:
      - python -m spacy_paraseg.papers train --kinds bert --runs ${vars.runs} --encoder "${vars.encoder}" --gpu-id ${vars.gpu}

  - name: thesis-results
    help: Write the tables of accuracy and the sign tests.
    script:
      - python -m spacy_paraseg.papers results --runs ${vars.runs} --encoder "${vars.encoder}"
    outputs: [metrics/thesis.md, metrics/thesis.json]
    no_skip: true

  - name: thesis-cues
    help: Write the analyses of the models' cues.
    script:
      - python -m spacy_paraseg.papers cues --encoder "${vars.encoder}"
    outputs: [metrics/thesis-cues.md, metrics/thesis-cues.json]
    no_skip: true

  - name: tajima-results
    help: Train Tajima's methods, and score them beside ours and the baselines.
    script:
      - python -m spacy_paraseg.papers tajima --runs ${vars.sets}
    deps: [configs/papers/tajima.cfg, corpus/papers/news, corpus/papers/news-mixed]
    outputs: [metrics/tajima.md, metrics/tajima.json]
