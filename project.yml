title: spacy-paraseg's bundled models
description: >-
  Trains para_maxent, para_svm and para_hmm, puts their weights into the package and scores them.
  Run `spacy project run weights . --vars.data FOLDER`. docs/training.md describes the folder.

vars:
  data: corpus

directories: [training, metrics]

workflows:
  weights: [train-maxent, train-svm, train-hmm, bundle, evaluate]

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
