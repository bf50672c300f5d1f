import{K as e,nn as t}from"./libraries-DYqpGhCu.js";import{$t as n,Ft as r,c,et as a}from"./index-CSs0oOrm.js";import{P as o}from"./chat-2EPeRHzQ.js";function s(s){let l=e(),u=new r(s.serverId,s.chatId);async function d(e,n){let r=u.text.value.trimEnd();u.text.value=r?`${r}${n}${e}`:e,s.chatId===`new`?await l.push(a(s.serverId,s.workspace)):i()?.closest(`[inert]`)&&await o(l),await t(),i()?.focus()}return{mention:e=>d(`${c(n(s.workspace,e))} `,` `),quote(e){let t=(e.match(/`+/g)??[]).reduce((e,t)=>Math.max(e,t.length),2),n="`".repeat(t+1);return d(`${n}
${e.trimEnd()}
${n}
`,`

`)}}}var i=()=>document.querySelector(`textarea[aria-label=Message]`);export{s as t};