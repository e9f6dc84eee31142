"""The API key and the proxy, as QGIS holds them. Ask from the main thread: QGIS may show a dialog."""

from urllib.parse import quote

from qgis.core import QgsApplication, QgsAuthMethodConfig, QgsNetworkAccessManager
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtNetwork import QNetworkProxy, QNetworkProxyQuery

from ..core.base.errors import InputError
from .translation import tr

_PROXY_SCHEMES = {
    QNetworkProxy.ProxyType.HttpProxy: "http",
    QNetworkProxy.ProxyType.HttpCachingProxy: "http",
    QNetworkProxy.ProxyType.Socks5Proxy: "socks5",
}


def stored_key(config_id: str) -> str:
    """The API key in one of QGIS's authentication configurations. It is empty if the id is.

    The key is the password of a Basic configuration, or the token of an Authorization header.
    """
    if not config_id:
        return ""
    config = QgsAuthMethodConfig()
    QgsApplication.authManager().loadAuthenticationConfig(config_id, config, full=True)
    entries = {name.lower(): value for name, value in config.configMap().items()}
    token = entries.get("authorization", "").removeprefix("Bearer ")
    key = entries.get("password") or token
    if not key:
        raise InputError(
            tr(
                "QGIS's authentication store gave no key. Enter its master password when asked, and choose a "
                "Basic authentication whose password is the key."
            )
        )
    return str(key)


def proxy_for(url: str) -> str:
    """The address and login of the proxy that QGIS uses for `url`. Empty if it would connect directly."""
    factory = QgsNetworkAccessManager.instance().proxyFactory()
    proxies = factory.queryProxy(QNetworkProxyQuery(QUrl(url)))
    if not proxies or proxies[0].type() not in _PROXY_SCHEMES:
        return ""
    proxy = proxies[0]
    login = ""
    if proxy.user():
        login = f"{quote(proxy.user(), safe='')}:{quote(proxy.password(), safe='')}@"
    return f"{_PROXY_SCHEMES[proxy.type()]}://{login}{proxy.hostName()}:{proxy.port()}"
