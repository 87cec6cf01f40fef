title: spacy-paraseg's bundled models
description: >-
  Trains the models, puts their weights into the package and scores them.
  Run `spacy project run weights . --vars.data FOLDER`, and then the same with `bert-weights`, which takes far longer.
  docs/training.md describes the folder.

vars:
  data: corpus
  gpu: -1

directories: [training, metrics]

workflows:
  weights: [train-maxent, train-svm, train-hmm, bundle, evaluate]
  bert-weights: [train-bert, bundle-bert, evaluate-bert]

commands:
  - name: train-maxent
    help: Train para_maxent.
    script:
      - python -m spacy train configs/maxent.cfg --output training/maxent --paths.data "${vars.data}" --verbose
    deps: [configs/maxent.cfg, "${vars.data}"]
    outputs: [training/maxent/model-best]

  - name: train-svm
    help: Train para_svm.
    script:
      - python -m spacy train configs/svm.cfg --output training/svm --paths.data "${vars.data}" --verbose
    deps: [configs/svm.cfg, "${vars.data}"]
    outputs: [training/svm/model-best]

  - name: train-hmm
    help: Train para_hmm's default method.
    script:
      - python -m spacy train configs/hmm.cfg --output training/hmm --paths.data "${vars.data}" --verbose
    deps: [configs/hmm.cfg, "${vars.data}"]
    outputs: [training/hmm/model-best]

  - name: bundle
    help: Copy the trained weights into the package.
    script:
      - python -c "import shutil; shutil.copy('training/maxent/model-best/para_maxent/model', 'spacy_paraseg/models/weights/maxent.msgpack')"
      - python -c "import shutil; shutil.copy('training/svm/model-best/para_svm/model', 'spacy_paraseg/models/weights/svm.msgpack')"
      - python -c "import shutil; shutil.copy('training/hmm/model-best/para_hmm/model', 'spacy_paraseg/models/weights/hmm.msgpack')"
    deps: [training/maxent/model-best, training/svm/model-best, training/hmm/model-best]
    outputs: [spacy_paraseg/models/weights]

  - name: evaluate
    help: Score the trained models on the test splits.
    script:
      - python benchmarks/quality.py "${vars.data}" --model training/maxent/model-best --output metrics/maxent
      - python benchmarks/quality.py "${vars.data}" --model training/svm/model-best --output metrics/svm
      - python benchmarks/topics.py "${vars.data}" --model training/hmm/model-best --output metrics/hmm
    deps: [training/maxent/model-best, training/svm/model-best, training/hmm/model-best]
    outputs: [metrics/maxent, metrics/svm, metrics/hmm]

  - name: train-bert
    help: Train para_bert. If it is stopped, the same command goes on from the last checkpoint.
    script:
      - python -m spacy train configs/bert.cfg --output training/bert --paths.data "${vars.data}" --gpu-id ${vars.gpu} --verbose
    deps: [configs/bert.cfg, "${vars.data}", spacy_paraseg/models/weights/maxent.msgpack]
    outputs: [training/bert/model-best]

  - name: bundle-bert
    help: Copy para_bert's weights into the package.
    script:
      - python -c "import shutil; shutil.copy('training/bert/model-best/para_bert/model', 'spacy_paraseg/models/weights/bert.msgpack')"
    deps: [training/bert/model-best]
    outputs: [spacy_paraseg/models/weights/bert.msgpack]

  - name: evaluate-bert
    help: Score para_bert on the test splits.
    script:
      - python benchmarks/quality.py "${vars.data}" --model training/bert/model-best --output metrics/bert
    deps: [training/bert/model-best]
    outputs: [metrics/bert]
