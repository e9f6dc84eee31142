"""Web pages and charts of what `analysis` finds, and how to cite a run. All but that need matplotlib.

A page has a module here, which makes its figures, charts and tables, and a Jinja template in
templates/reports/, which holds its HTML and its longer prose. `page.py` joins the two. To add a result to the
methods report, add a `Section` in `methods_results.py`. Its description of the model is in
templates/reports/methods/, and starts at model.html.
"""
