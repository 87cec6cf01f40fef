"""The thesis's classifiers: maximum entropy and the SVM over binary feature sets, fitted in one go."""
