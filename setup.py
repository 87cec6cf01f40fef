from setuptools import find_packages, setup

# `paraseg train` runs the configs at the top of the project, so the wheel carries them.
setup(
    packages=[*find_packages(include=["spacy_paraseg*"]), "spacy_paraseg.configs"],
    package_dir={"spacy_paraseg.configs": "configs"},
)
